"""Put an example into the pieces that both the page and the terminal show."""

import re
from dataclasses import dataclass

from grader import text
from grader.execution import values
from grader.execution.unit import Ending
from grader.exercise.exercise import Exercise
from grader.exercise.reference import python_call
from grader.judging import verdicts
from grader.judging.grades import Example, Grade, Status
from grader.judging.verdicts import Verdict


@dataclass(frozen=True)
class Shown:
    label: str
    calls: list[str]
    python: list[str]
    """The calls as they could be pasted, which a `spell` hook's form cannot be."""
    expected: str
    actual: str
    detail: str
    why: str
    code: str
    """The student's line that raised."""
    arguments_after: str
    arguments_wanted: str
    output: str


def _line(grade: Grade, file: str, number: int) -> str:
    source, _ = text.decode_source(grade.submission.files.get(file, b""))
    return text.shorten("".join(source.split("\n")[number - 1 : number]).strip(), 200)


def fault_line(grade: Grade) -> str:
    """The line that a load error names."""
    place = (
        re.match(r"(.+?) line (\d{1,9}): ", grade.notes[0])
        if grade.status is Status.LOAD_ERROR
        else None
    )
    return _line(grade, place[1], int(place[2])) if place else ""


def _arguments(encoded: str) -> str:
    return text.shorten(
        values.show(values.decode(encoded)).removeprefix("[").removesuffix("]"), 600
    )


def show(exercise: Exercise, grade: Grade, example: Example) -> Shown:
    case, seen, result = example.case, example.seen, example.result
    after, wanted = (
        each.arguments[result.call : result.call + 1] for each in (seen, example.expected)
    )
    changed = after and wanted and after != wanted
    return Shown(
        label=f"{case.group.name}: {case.id}",
        calls=[text.shorten(exercise.show_call(call), 2000) for call in case.calls],
        python=[
            text.shorten(python_call(exercise.config.function, call), 2000) for call in case.calls
        ],
        expected=verdicts.show(example.expected),
        actual=result.actual,
        detail=result.detail,
        why=case.why,
        code=_line(grade, seen.file, seen.line) if result.verdict is Verdict.ERROR else "",
        arguments_after=_arguments(after[0]) if changed else "",
        arguments_wanted=_arguments(wanted[0]) if changed and exercise.reference.in_place else "",
        output=text.printable(seen.output, keep="\n\t"),
    )


def indented(drawing: str) -> list[str]:
    return ["", *(f"    {line}".rstrip() for line in drawing.split("\n")), ""]


def picture(exercise: Exercise, hook: str, example: Example, mistakes: tuple[str, ...]) -> str:
    """What the exercise's `draw_text` or `draw_html` makes of the call that went wrong.

    The hook's markup is trusted, so it never gets a student's own value: only whether it was true.
    """
    if hook not in exercise.hooks:
        return ""
    call, seen = example.result.call, example.seen
    answered = seen.ending is Ending.RETURNED and call < len(seen.values)
    said = bool(values.decode(seen.values[call])) if answered else None
    return str(exercise.hooks.call(hook, *example.case.calls[call], said=said, mistakes=mistakes))
