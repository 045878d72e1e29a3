"""One student's score and how it was worked out, for the terminal."""

import textwrap
from collections.abc import Iterator

from grader.common.points import points_text
from grader.judging.grades import Grade
from grader.judging.key import AnswerKey
from grader.reports.terminal.verdict_text import explanation, left_to_a_person
from grader.reports.views.student import working


def _score(rows: working.Working, ran: bool) -> Iterator[str]:
    width = max((len(row.group.name) for row in rows.groups), default=0)
    for row in rows.groups:
        points = f"{points_text(row.points):>6} of {points_text(row.group.points):<4}"
        hidden = " (hidden)" if row.group.hidden else ""
        yield (
            f"  {row.group.name:<{width}} {points} {row.passed} of {row.cases} cases passed{hidden}"
        )
        if ran and (row.passed < row.cases or row.reasons):
            for said in (row.about, " ".join((*row.reasons, row.calculation))):
                yield from (f"      {line}" for line in textwrap.wrap(said, 90))
    for change in rows.changes:
        yield f"  {'':<{width}} {change.signed:>6} {change.reason}."


def lines(key: AnswerKey, grade: Grade) -> Iterator[str]:
    exercise = key.exercise
    total = (
        "not graded"
        if grade.score is None
        else f"{points_text(grade.score)} of {points_text(key.max_score)}"
    )
    yield (
        f"{grade.person.student}: "
        f"{total} ({grade.status}) on {exercise.config.title} ({exercise.config.origin})"
    )
    yield from _score(working.of(key, grade), ran=not grade.load_fault)
    yield from left_to_a_person(key)
    yield from explanation(key, grade)
