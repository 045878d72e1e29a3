"""One student's feedback, for the terminal."""

import textwrap
import unicodedata
from collections.abc import Iterator

from grader.judging import doubts
from grader.judging.grades import Grade
from grader.judging.key import AnswerKey
from grader.points import points_text
from grader.reports import feedback
from grader.reports.screens import Role, Row
from grader.reports.wording import say


def _wrapped(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(
        text, 96, initial_indent=indent, subsequent_indent="  ", break_on_hyphens=False
    )


def _quoted(title: str, text: str) -> Iterator[str]:
    yield f"  {title}:"
    yield from (f"    | {line}" for line in text.expandtabs().splitlines())


def _width(text: str) -> int:
    """In a terminal's cells, of which a wide character takes two and an accent none."""
    spacing = (char for char in text if not unicodedata.combining(char))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in spacing)


def _screen(title: str, rows: list[Row]) -> Iterator[str]:
    if rows:
        yield f"  {title}:"
    digits = max([3, *(len(row.number) for row in rows)])
    for row in rows:
        line, carets = f"  {'>' if row.differs else ' '}{row.number:>{digits}} | ", ""
        for span in row.spans:
            if span.role is Role.MARK:
                carets = " " * _width(line) + "^" * max(_width(span.text), 1)
            line += span.text
        yield line.rstrip()
        if carets:
            yield carets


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
    if grade.raw:
        width = max(len(group.name) for group in key.groups)
        for (group, span), earned in zip(key.groups.items(), grade.raw.groups, strict=True):
            points = f"{points_text(earned.points):>6} of {points_text(group.points):<4}"
            hidden = " (hidden)" if group.hidden else ""
            yield (
                f"  {group.name:<{width}} {points} {earned.passed} of {len(span)} cases "
                f"passed{hidden}"
            )
        if grade.raw.capped:
            yield f"A failed case caps the total at {points_text(exercise.config.cap_percent)}%."
    yield from (f"Note: {say(note)}" for note in grade.notes)
    for mistake in grade.mistakes:
        yield ""
        yield f"Mistake: {mistake}"
        yield from _wrapped(exercise.mistakes[mistake].explanation, "  ")
    for shown in feedback.failures(key, grade):
        example = shown.example
        yield ""
        heading = "Smallest failing case" if example is grade.example else "Also failed"
        yield f"{'A case that fails' if shown.subject else heading} ({shown.label})"
        yield from (f"  {step}" for step in shown.steps)
        if shown.stdin:
            yield from _quoted("Typed", shown.stdin)
        if example is grade.example and (
            drawn := feedback.picture(exercise, "draw_text", example, grade.mistakes)
        ):
            yield from feedback.indented(drawn)
        for label, value in (
            (shown.expected_label, shown.expected),
            ("Got", shown.actual),
            (example.judgement.verdict.replace("_", " ").capitalize(), shown.detail),
            ("Line", shown.code),
            ("Arguments afterwards", shown.arguments_after),
            ("They should be", shown.arguments_wanted),
            ("Why", shown.why),
        ):
            if value:
                yield f"  {label}: {value}"
        if shown.screens:
            yield from _screen("Expected on the screen", shown.screens.expected)
            yield from _screen("Got on the screen", shown.screens.seen)
            if shown.screens.has_typing:
                yield "  Lines with no number are prompts and typing, which are not compared."
        if shown.output and (shown.subject or example is grade.example):
            yield from _quoted("Printed", shown.output)
    for doubt in (*exercise.hooks.doubts, *doubts.about(grade)):
        yield f"Warning: {say(doubt)}"
