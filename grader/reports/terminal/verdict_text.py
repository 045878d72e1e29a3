"""One student's feedback, for the terminal."""

import textwrap
import unicodedata
from collections.abc import Iterator

from grader.common.points import points_text
from grader.judging.grades import Grade
from grader.judging.key import AnswerKey
from grader.protocol.job import Called
from grader.reports.views.student import advice, excerpts, feedback
from grader.reports.views.student.screens import Role, Row
from grader.reports.wording import say


def _wrapped(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(
        text, 96, initial_indent=indent, subsequent_indent="  ", break_on_hyphens=False
    )


def _quoted(title: str, text: str) -> Iterator[str]:
    yield f"  {title}:"
    yield from (f"    | {line}" for line in text.expandtabs().splitlines())


def _width(text: str) -> int:
    """Count the terminal's cells that text fills: two for a wide character, none for an accent."""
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


def _excerpt(lines: list[excerpts.Line]) -> Iterator[str]:
    for line in lines:
        yield f"  {'>' if line.marked else ' '}{line.number:>4} | {line.text}".rstrip()


def _guidance(key: AnswerKey, grade: Grade) -> Iterator[str]:
    if step := advice.next_step(key, grade):
        yield from ("", "What to try next", *_wrapped(step, "  "))
    if fix := excerpts.of_fix(grade, key.exercise.config.show_fixes):
        yield from ("", "Where to look", *_wrapped(advice.on_fix(key, fix), "  "))
        yield from _excerpt(fix.lines)
        if fix.changed:
            yield "  After the change:"
            yield from _excerpt(fix.changed)


def trace_line(line: Called) -> str:
    return ("  " * line.depth + " ".join(feedback.call_and_result(line))).rstrip()


def left_to_a_person(key: AnswerKey) -> Iterator[str]:
    """Name the manual groups, for the places that run only the cases."""
    for group in key.manual:
        worth = points_text(group.points)
        yield f"The group `{group.name}` ({worth} points) is marked by hand, and is left out here."


def explanation(key: AnswerKey, grade: Grade) -> Iterator[str]:
    """All that follows the score."""
    yield from (f"Note: {say(note)}" for note in grade.notes)
    yield from what_went_wrong(key, grade)
    for doubt in (*key.exercise.hooks.doubts, *grade.all_doubts):
        yield f"Warning: {say(doubt)}"


def what_went_wrong(key: AnswerKey, grade: Grade) -> Iterator[str]:
    """The mistakes, where to look, and the failing cases."""
    for mistake in grade.mistakes:
        yield ""
        yield f"Mistake: {mistake}"
        yield from _wrapped(key.exercise.mistakes[mistake].explanation, "  ")
    yield from _guidance(key, grade)
    for shown in feedback.failures(key, grade):
        yield from ("", f"{_heading(grade, shown)} ({shown.case.group.name}: {shown.case.id})")
        yield from _failing_case(key, grade, shown)


def _heading(grade: Grade, shown: feedback.ShownCase) -> str:
    if shown.subject:
        return "A test that fails" if shown.case.test else "A case that fails"
    if shown.example.mistake:
        return f"A case that shows {shown.example.mistake}"
    return "Smallest failing case" if shown.example is grade.example else "Also failed"


def _failing_case(key: AnswerKey, grade: Grade, shown: feedback.ShownCase) -> Iterator[str]:
    example = shown.example
    yield from (f"  {line}" for step in shown.steps.in_brief for line in step.split("\n"))
    for label, value in shown.setting:
        yield from _quoted(label, value) if "\n" in value else [f"  {label}: {value}"]
    if shown.stdin:
        yield from _quoted("Typed", shown.stdin)
    if shown.is_drawn and (drawn := feedback.picture(key.exercise, "draw_text", example)):
        yield from feedback.indented(drawn)
    for label, value in (
        (shown.expected_label, shown.expected),
        ("Got", shown.actual),
        (example.judgement.verdict.replace("_", " ").capitalize(), shown.detail),
        *shown.assertion,
        (f"Your last line to run ({shown.line})" if shown.assertion else "Line", shown.code),
        ("Arguments afterwards", shown.arguments_after),
        ("They should be", shown.arguments_wanted),
        ("What this case checks", shown.why),
        ("To run just this test", shown.command),
        ("That first needs", shown.installing),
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
    if example.trace:
        yield from _quoted("Your calls", "\n".join(map(trace_line, example.trace)))
    if shown.snippet and (shown.subject or shown.is_drawn):
        yield from (*_wrapped(f"Try it yourself. {shown.how_to_paste}", "  "), "")
        yield from shown.snippet.split("\n")  # With a margin, it would not run.
