"""One student's score and how it was worked out, as plain text."""

import textwrap
from collections.abc import Iterator
from fractions import Fraction

from grader.common.points import points_text
from grader.exercise.model import Group
from grader.judging.grades import Grade, Status
from grader.judging.key import AnswerKey
from grader.reports.terminal.verdict_text import explanation, left_to_a_person, what_went_wrong
from grader.reports.views.student import advice, working
from grader.reports.wording import say

_WIDTH = 90


def _score(rows: working.Working, ran: bool) -> Iterator[str]:
    groups = [row.group for row in rows.groups] + [mark.group for mark in rows.marks]
    width = max((len(group.name) for group in groups), default=0)

    def points(group: Group, earned: Fraction) -> str:
        return f"  {group.name:<{width}} {points_text(earned):>6} of {points_text(group.points):<4}"

    for row in rows.groups:
        hidden = " (hidden)" if row.group.hidden else ""
        yield f"{points(row.group, row.points)} {row.passed} of {row.cases} cases passed{hidden}"
        if ran and (row.passed < row.cases or row.reasons):
            for said in (row.about, " ".join((*row.reasons, row.calculation))):
                yield from (f"      {line}" for line in textwrap.wrap(said, _WIDTH))
    for mark in rows.marks:
        if mark.points is not None:
            yield f"{points(mark.group, mark.points)} marked by hand"
    for change in rows.changes:
        yield f"  {'':<{width}} {change.signed:>6} {change.reason}."


def _total(grade: Grade, out_of: Fraction) -> str:
    if grade.score is None:
        return "not graded"
    return f"{points_text(grade.score)} of {points_text(out_of)}"


def lines(key: AnswerKey, grade: Grade) -> Iterator[str]:
    """What `check` prints for the teacher, doubts included."""
    config, total = key.exercise.config, _total(grade, key.max_score)
    yield f"{grade.person.student}: {total} ({grade.status}) on {config.title} ({config.origin})"
    yield from _score(working.of(key, grade), ran=not grade.load_fault)
    yield from left_to_a_person(key)
    yield from explanation(key, grade)


def for_student(key: AnswerKey, grade: Grade) -> Iterator[str]:
    """What the student's page says, without anything that is for the teacher."""
    total = "excused" if grade.status is Status.EXCUSED else _total(grade, key.max_with_marks)
    yield f"Feedback on {key.exercise.config.title}: {total}"
    if grade.score is not None:
        yield from _score(working.of(key, grade), ran=not grade.load_fault)
    else:
        yield from textwrap.wrap(advice.without_grade(grade), _WIDTH)
    yield from (f"Note: {say(note)}" for note in grade.notes)
    yield from what_went_wrong(key, grade)
