"""One student's feedback, for the terminal."""

import textwrap
from collections.abc import Iterator

from grader.judging import doubts
from grader.judging.grades import Grade
from grader.judging.key import AnswerKey
from grader.points import points_text
from grader.reports import feedback
from grader.reports.wording import say


def _wrapped(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(
        text, 96, initial_indent=indent, subsequent_indent="  ", break_on_hyphens=False
    )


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
    for example in grade.examples:
        shown = feedback.pieces(exercise, grade, example)
        yield ""
        yield (
            f"{'Smallest failing case' if example is grade.example else 'Also failed'} "
            f"({shown.label})"
        )
        yield from (f"  {call}" for call in shown.calls)
        if example is grade.example and (
            drawn := feedback.picture(exercise, "draw_text", example, grade.mistakes)
        ):
            yield from feedback.indented(drawn)
        for label, value in (
            ("Expected", shown.expected),
            ("Got", shown.actual),
            (example.judgement.verdict.replace("_", " ").capitalize(), shown.detail),
            ("Line", shown.code),
            ("Arguments afterwards", shown.arguments_after),
            ("They should be", shown.arguments_wanted),
            ("Why", shown.why),
        ):
            if value:
                yield f"  {label}: {value}"
        if shown.output and example is grade.example:
            yield "  Printed:"
            yield from (f"    | {line}" for line in shown.output.expandtabs().splitlines())
    for doubt in (*exercise.hooks.doubts, *doubts.about(grade)):
        yield f"Warning: {say(doubt)}"
