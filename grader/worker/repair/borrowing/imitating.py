"""Find few differences with which a student's code answers as a right solution does.

Each try depends on the last, so a process for each would cost far more than the tries do. The
solution's own answers stand in for the judge, which has the last word in the parent.
"""

from collections.abc import Callable
from typing import Any

from grader.protocol.tries import FREE_STEPS, STEP_GROWTH, Change, Question
from grader.worker.repair.borrowing import narrowing
from grader.worker.repair.borrowing.narrowing import Chosen

_MOST_STEPS = 1_000_000
_MOST_STEPS_IN_A_CASE = 100_000
_STEPS_PER_TRY = 500
"""Compiling and loading take about as long as this many steps."""

Attempt = Callable[[str, int, list[Change]], tuple[list[dict[str, Any]], int]]
"""Runs a case for at most so many steps with these changes, giving observations and steps."""


def edits(
    differences: list[list[Change]], most: int, questions: list[Question], attempt: Attempt
) -> list[list[Change]]:
    """The smallest such edit of up to `most` lines, and the largest.

    If the smallest only suits these questions, the largest is the likeliest to be right.
    """
    spent = 0

    def changes(chosen: Chosen) -> list[Change]:
        return [change for index in chosen for change in differences[index]]

    def answer(chosen: Chosen, question: Question, most_steps: int) -> tuple[object, int]:
        nonlocal spent
        if spent > _MOST_STEPS:
            return [], 0
        case, fields = question
        observations, steps = attempt(case, most_steps, changes(chosen))
        spent += _STEPS_PER_TRY + steps
        return [[seen.get(field) for field in fields] for seen in observations], steps

    checks = []
    for question in questions:
        right, steps = answer(tuple(range(len(differences))), question, _MOST_STEPS_IN_A_CASE)
        if right:
            checks.append((question, right, FREE_STEPS + STEP_GROWTH * steps))

    def passes(chosen: Chosen) -> bool:
        for place, (question, right, most_steps) in enumerate(checks):
            if answer(chosen, question, most_steps)[0] != right:
                checks.insert(0, checks.pop(place))  # It is likely to stop the next try too.
                return False
        return True

    sets = narrowing.passing_sets(len(differences), most, passes) if checks else []
    sets = [chosen for chosen in sets if len(changes(chosen)) <= most]
    return [changes(chosen) for chosen in dict.fromkeys(sets[:1] + sets[-1:])]
