"""Put a failing case into the pieces that the pages, the tables and the terminal show."""

from dataclasses import dataclass

from grader import text
from grader.execution import values
from grader.execution.unit import Ending
from grader.exercise import spelling
from grader.exercise.exercise import Exercise
from grader.exercise.model import Check
from grader.judging import verdicts
from grader.judging.grades import Example, Grade
from grader.judging.verdicts import Judgement, Verdict
from grader.notes import Note
from grader.reports.wording import say
from grader.reports.wording.judging import place_last
from grader.reports.wording.sentences import line_of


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
    """The student's line that raised, or that broke a rule."""
    line: str
    """Which line that is, in words."""
    arguments_after: str
    arguments_wanted: str
    output: str


def detail(judgement: Judgement) -> str:
    """What went wrong, where the answers do not make that plain."""
    if judgement.reason is None:
        return ""
    if judgement.verdict is Verdict.ERROR:
        return text.printable(place_last(judgement.reason, say))
    return text.printable(say(judgement.reason))


def one_line(exercise: Exercise, example: Example) -> str:
    case, judgement = example.case, example.judgement
    calls = text.shorten(", then ".join(spelling.as_typed(exercise, c) for c in case.steps), 400)
    if judgement.verdict is not Verdict.WRONG_ANSWER:
        return f"{calls}: {detail(judgement)}"
    line = f"{calls} gave {judgement.actual}"
    expected = verdicts.answers_text(case, example.expected)
    if example.expected.observations[0].error:
        line += f", expected it to raise {example.expected.observations[0].error_types[0]}"
    elif expected != judgement.actual:
        line += f", expected {expected}"
    return f"{line} ({detail(judgement)})" if judgement.reason else line


def _quoted_line(grade: Grade, note: Note) -> str:
    source, _ = text.decode_source(grade.submission.files.get(note.file, b""))
    return text.shorten("".join(source.split("\n")[note.line - 1 : note.line]).strip(), 200)


def fault_line(grade: Grade) -> str:
    """The line that a load error names."""
    return _quoted_line(grade, grade.load_fault) if grade.load_fault else ""


def _arguments(example: Example) -> tuple[str, str]:
    """As the submission left them and as the reference did, where that is a difference."""
    index = example.judgement.step
    pair = [each.observations[index : index + 1] for each in (example.seen, example.expected)]
    if Check.ARGUMENTS not in example.case.group.checks or not all(pair):
        return "", ""
    (seen,), (expected,) = pair
    if seen.error or seen.arguments == expected.arguments:
        return "", ""
    after, wanted = (
        text.shorten(
            values.show(verdicts.arguments_after(example.case.steps[index], each))[1:-1], 600
        )
        for each in (seen, expected)
    )
    return after, wanted if expected.arguments else ""


def _screen(example: Example) -> str:
    observations = example.seen.observations
    screen = "".join(seen.screen for seen in observations)
    if any(seen.cut for seen in observations):
        screen += "\n[the rest was cut]"
    return text.printable(screen, keep="\n\t")


def pieces(exercise: Exercise, grade: Grade, example: Example) -> Shown:
    case, judgement = example.case, example.judgement
    has_line = judgement.verdict in (Verdict.ERROR, Verdict.BROKE_RULE)
    error = judgement.reason if has_line else None
    after, wanted = _arguments(example)
    return Shown(
        label=f"{case.group.name}: {case.id}",
        calls=[text.shorten(spelling.as_typed(exercise, call), 2000) for call in case.steps],
        python=[text.shorten(spelling.as_python(call), 2000) for call in case.steps],
        expected=verdicts.answers_text(case, example.expected),
        actual=judgement.actual,
        detail=detail(judgement),
        why=case.why,
        code=_quoted_line(grade, error) if error else "",
        line=line_of(error) if error else "",
        arguments_after=after,
        arguments_wanted=wanted,
        output=_screen(example),
    )


def indented(drawing: str) -> list[str]:
    return ["", *(f"    {line}".rstrip() for line in drawing.split("\n")), ""]


def picture(exercise: Exercise, hook: str, example: Example, mistakes: tuple[str, ...]) -> str:
    """What the exercise's `draw_text` or `draw_html` makes of the call that went wrong.

    The hook's markup is trusted, so it never gets a student's own value: only whether it was true.
    """
    step = example.case.steps[example.judgement.step]
    if hook not in exercise.hooks or not exercise.hooks_for(step):
        return ""
    index, seen, said = example.judgement.step, example.seen, None
    if seen.ending is Ending.RETURNED and index < len(seen.observations):
        said = bool(values.decode(seen.observations[index].value))
    arguments = exercise.by_position(step)
    return str(exercise.hooks.call(hook, *arguments, said=said, mistakes=mistakes))
