"""Say what a failing case asked, what was expected and what went wrong."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from grader.common import text
from grader.exercise import spelling
from grader.exercise.exercise import Exercise
from grader.exercise.model import Case
from grader.judging import verdicts
from grader.judging.grades import Example
from grader.judging.kinds import FILE_DIFFERENCES, OUTPUT_DIFFERENCES
from grader.judging.verdicts import Judgement, Verdict
from grader.protocol import values
from grader.protocol.job import Observation, Transcript
from grader.protocol.kinds import Running
from grader.protocol.steps import Statement
from grader.reports.views.student import excerpts
from grader.reports.wording import say
from grader.reports.wording.judging import place_last

_SOURCE_CHARACTERS = 80
_TYPING_CHARACTERS = 200
_ASKED_CHARACTERS = 400
_PRINTED_LINES = 8
"""How much is shown of what an earlier step printed."""
_MOST_STEPS = 8
"""Of more steps than this, only `_STEPS_KEPT` are shown."""
_STEPS_KEPT = 3
_AT_A_STEP = (Verdict.WRONG_ANSWER, Verdict.ERROR)


@dataclass(frozen=True)
class Steps:
    """A failed case's steps as text, with those of a long case folded away."""

    earlier: tuple[str, ...]
    shown: tuple[str, ...]
    later: tuple[str, ...]

    @property
    def in_brief(self) -> list[str]:
        """For plain text, where the folded steps can only be counted."""
        earlier = [f"({text.counted(len(self.earlier), 'earlier step')})"] if self.earlier else []
        later = [f"({text.counted(len(self.later), 'more step')})"] if self.later else []
        return [*earlier, *self.shown, *later]


def folded(steps: Sequence[str], judgement: Judgement) -> Steps:
    """Show the step that went wrong and a few before it, or the start of a case that stopped."""
    at_a_step = judgement.verdict in _AT_A_STEP
    steps = tuple(steps[: judgement.step + 1] if at_a_step else steps)
    if len(steps) <= _MOST_STEPS:
        return Steps((), steps, ())
    if at_a_step:
        return Steps(steps[:-_STEPS_KEPT], steps[-_STEPS_KEPT:], ())
    return Steps((), steps[:_STEPS_KEPT], steps[_STEPS_KEPT:])


def detail(judgement: Judgement) -> str:
    """Say what went wrong, where the answers do not make that plain."""
    if judgement.reason is None:
        return ""
    if judgement.verdict is Verdict.ERROR or judgement.reason.kind in verdicts.FAILED_CHECKS:
        return text.printable(place_last(judgement.reason, say))
    return text.printable(say(judgement.reason))


def detail_with_step(case: Case, judgement: Judgement) -> str:
    """Say what went wrong and at which step, for a table that does not show the script."""
    said = detail(judgement)
    if case.test and case.why and said:
        return f"{said}. What the test checks: {text.printable(case.why)}"
    if not is_script(case) or judgement.verdict not in _AT_A_STEP:
        return said
    source = text.shorten(spelling.as_python(case.steps[judgement.step]), _SOURCE_CHARACTERS)
    where = text.printable(f"step {judgement.step + 1} of {len(case.steps)}, {source}")
    return f"{where}: {said}" if said else where


def is_script(case: Case) -> bool:
    return isinstance(case.steps[0], Statement)


@lru_cache(maxsize=4096)  # Many students fail the same case.
def steps_as_typed(exercise: Exercise, case: Case, most_characters: int) -> list[str]:
    return [text.shorten(spelling.as_typed(exercise, step), most_characters) for step in case.steps]


def _results(seen: Observation) -> Iterator[str]:
    printed = seen.screen.removesuffix("\n").split("\n") if seen.screen else []
    yield from printed[:_PRINTED_LINES]
    if seen.cut or printed[_PRINTED_LINES:]:
        yield "[the rest was cut]"
    if seen.error:
        yield ": ".join(filter(None, (*seen.error_types[:1], seen.error_text)))
    elif (value := values.decode(seen.value)) is not None:
        yield verdicts.value_text(value)


def session(example: Example) -> Iterator[str]:
    """Write a script's steps after `>>>`, with the student's own results for the earlier ones."""
    earlier = example.seen.observations[: example.judgement.step]
    for index, step in enumerate(example.steps_to_failure):
        lines = (">>> " + spelling.as_python(step).replace("\n", "\n... ")).split("\n")
        if index < len(earlier):
            lines += _results(earlier[index])
        yield "\n".join(excerpts.quoted(line, _ASKED_CHARACTERS) for line in lines)


def output_differs(judgement: Judgement) -> bool:
    return judgement.cause is not None and judgement.cause.kind in OUTPUT_DIFFERENCES


def file_differs(judgement: Judgement) -> bool:
    return judgement.reason is not None and judgement.reason.kind in FILE_DIFFERENCES


def compared(case: Case, expected: Transcript, judgement: Judgement) -> tuple[str, str]:
    """The right answer and the student's: to the step that went wrong, or else to all of them."""
    if judgement.contrast:
        return judgement.contrast
    both = verdicts.answers_text(case, expected), judgement.actual
    return text.contrasted(*both, verdicts.SHOWN_CHARACTERS)


def differing(judgement: Judgement) -> tuple[str, str]:
    """The two values whose first difference is worth a mark: a step's, or an assertion's."""
    reason = judgement.reason
    if reason and reason.kind is Running.ASSERTION and not judgement.contrast:
        return reason.fields["left"], reason.fields["right"]
    return judgement.contrast or ("", "")


def expected_and_actual(example: Example) -> tuple[str, str]:
    """What was expected and what was given, unless the screens or the detail say it better."""
    case, judgement = example.case, example.judgement
    ran_out_of_input = case.stdin and judgement.cause and judgement.cause.kind is Running.NO_INPUT
    if case.is_program or case.test or ran_out_of_input or file_differs(judgement):
        return "", ""
    seen = example.given
    if output_differs(judgement):
        # It may have returned what it should have printed.
        returned = values.decode(seen.value) if seen.value else None
        if returned is None or seen.printed:
            return "", ""
        return "", text.printable(verdicts.value_text(returned))
    if not (case.calls or judgement.contrast):
        return "", ""
    return compared(case, example.expected, judgement)


def one_of_several(example: Example) -> bool:
    """Whether an `accept` hook takes other answers than the reference's."""
    return bool(example.case.group.accept_hook(example.step) and not example.wanted.error)


def is_act(example: Example) -> bool:
    """Whether the answer is worded as what the code does, such as "raises IndexError"."""
    acts = example.given.error or verdicts.only_output_counts(example.case.group)
    return bool(acts) and not output_differs(example.judgement)


def typing(case: Case) -> str:
    """List the lines of a case's `stdin`, which must not be empty."""
    lines = case.stdin.removesuffix("\n").split("\n")
    return f"typing {', '.join(map(repr, lines))}"


def _asked(exercise: Exercise, example: Example) -> str:
    case = example.case
    steps = folded(steps_as_typed(exercise, case, _ASKED_CHARACTERS), example.judgement)
    asked = " ".join(map(str.strip, ", then ".join(steps.in_brief).split("\n")))
    typed = text.shorten(f" {typing(case)}", _TYPING_CHARACTERS) if case.stdin else ""
    # The end is where it went wrong.
    return text.around(asked, len(asked), _ASKED_CHARACTERS) + typed


def one_line(exercise: Exercise, example: Example) -> str:
    """Sum up a failing case, such as "f(2) gave 3, expected 4"."""
    judgement, asked = example.judgement, _asked(exercise, example)
    expected, actual = expected_and_actual(example)
    if judgement.verdict is not Verdict.WRONG_ANSWER or not actual:
        return f"{asked}: {detail(judgement)}" if judgement.reason else asked
    if example.given.error:
        line = f"{asked} raised {example.given.raised}"
    else:
        line = f"{asked} {actual}" if is_act(example) else f"{asked} gave {actual}"
    if expected and expected != actual:
        if example.wanted.error:
            line += f", expected it to raise {example.wanted.raised}"
        elif one_of_several(example):
            line += f", one right answer is {expected}"
        elif not verdicts.only_output_counts(example.case.group):
            line += f", expected {expected}"
    return f"{line} ({detail(judgement)})" if judgement.reason else line
