"""The sentences that guide a student, the same on the page and in the terminal."""

import re
from dataclasses import replace

from grader.exercise.model import Check, Output
from grader.judging.grades import Example, Grade
from grader.judging.key import AnswerKey
from grader.judging.verdicts import Verdict, would_pass
from grader.reports.views.student import answers
from grader.reports.views.student.excerpts import Excerpt

_HOME_FOLDER = re.compile(r"'([A-Za-z]:[\\/]|~|/(Users|home|content)/)")
"""The start of a quoted path on a student's own computer, or in Colab."""
_NEXT_STEPS = {
    Verdict.WRONG_ANSWER: "Work out the first case below by hand. Then run it, print your "
    "variables as it goes, and look for the first one that differs from yours.",
    Verdict.ERROR: "Run the first case below, and print the values that the failing line uses "
    "just before it.",
    Verdict.TIMEOUT: "Check that every loop and every recursive call gets closer to its end, and "
    "that the same work is not done again and again.",
    Verdict.MEMORY_LIMIT: "Look for a list, a string or a recursion that keeps growing.",
    Verdict.CRASHED: "Run the first case below, and see how far your code gets before it stops.",
    Verdict.BROKE_RULE: "Rewrite the code quoted below so that it keeps the exercise's rule.",
}
_STRAY_PRINT = (
    "In the first case below, your answers are right, but your code prints something that the "
    "task does not ask for. Take out that print."
)
_FILE_NOT_FOUND = (
    "Your code opens a file that is not there when it is graded. Use the file's name as the task "
    "gives it, without any folder from your own computer."
)


def _has_stray_print(example: Example) -> bool:
    """Whether the values are right, but something is printed where the reference is silent."""
    case, expected, judgement = example.case, example.expected, example.judgement
    if case.is_program or Check.VALUE not in case.group.checks:
        return False
    if not answers.output_differs(judgement) or expected.observations[judgement.step].printed:
        return False
    how = replace(case.group.compare, output=Output.CONTAINS)
    return would_pass(case, expected, example.seen, how)


def _step_for(example: Example) -> str:
    judgement = example.judgement
    if _has_stray_print(example):
        return _STRAY_PRINT
    seen = answers.seen_at_failure(example)
    lacks_file = judgement.verdict is Verdict.ERROR and "FileNotFoundError" in seen.error_types
    # Other missing files may be the case's own doing, to see them handled.
    if lacks_file and _HOME_FOLDER.search(seen.error_text):
        return _FILE_NOT_FOUND
    return _NEXT_STEPS[judgement.verdict]


def next_step(key: AnswerKey, grade: Grade) -> str:
    """Say what to try next, if the student's mistake has no name."""
    if grade.mistakes or not grade.example:
        return ""
    step = _step_for(grade.example)
    if key.exercise.mistakes:
        return f"The grader could not match this to a mistake that it knows. {step}"
    return step


def on_fix(key: AnswerKey, excerpt: Excerpt) -> str:
    """Say where the fix is. This tells nothing of hidden cases, whether it passed them or not."""
    conditions = ["is not hidden"] if any(group.hidden for group in key.groups) else []
    if excerpt.only:
        conditions.append(f"uses {' or '.join(excerpt.only)}")
    cases = "every case" + " and".join(f" that {each}" for each in conditions)
    missing = " Something is missing in the marked gap." if excerpt.has_gap else ""
    return (
        f"Look at {excerpt.place}.{missing} With a small change there, a copy of your code "
        f"passed {cases}. Your score is for the code that you handed in."
    )
