"""One student's feedback, for the terminal."""

import textwrap
from collections.abc import Iterator

from grader.exercise.exercise import Exercise
from grader.judging import scoring
from grader.judging.grades import Grade
from grader.judging.scoring import show
from grader.reports import feedback


def _wrapped(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(
        text, 96, initial_indent=indent, subsequent_indent="  ", break_on_hyphens=False
    )


def lines(exercise: Exercise, grade: Grade) -> Iterator[str]:
    total = (
        "not graded"
        if grade.score is None
        else f"{show(grade.score)} of {show(scoring.max_score(exercise))}"
    )
    yield (
        f"{grade.person.student}: "
        f"{total} ({grade.status}) on {exercise.config.title} ({exercise.config.origin})"
    )
    if grade.raw:
        width = max(len(group.name) for group in exercise.groups)
        for (group, span), earned in zip(exercise.groups.items(), grade.raw.groups, strict=True):
            points = f"{show(earned.points):>6} of {show(group.points):<4}"
            hidden = " (hidden)" if group.hidden else ""
            yield (
                f"  {group.name:<{width}} {points} {earned.passed} of {len(span)} cases "
                f"passed{hidden}"
            )
        if grade.raw.capped:
            yield f"A failed case caps the total at {show(exercise.config.cap_percent)}%."
    yield from (f"Note: {note}" for note in grade.notes)
    for mistake in grade.mistakes:
        yield ""
        yield f"Mistake: {mistake}"
        yield from _wrapped(exercise.mistakes[mistake].explanation, "  ")
    for example in [grade.example, *grade.errors] if grade.example else []:
        shown = feedback.show(exercise, grade, example)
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
            (example.result.verdict.replace("_", " ").capitalize(), shown.detail),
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
