"""Say in one line what a failing case asked, what was expected and what went wrong."""

from enum import StrEnum, auto

from grader.common import text
from grader.common.notes import Note
from grader.exercise import spelling
from grader.exercise.exercise import Exercise
from grader.exercise.model import Case
from grader.judging import verdicts
from grader.judging.grades import Example
from grader.judging.kinds import FILE_DIFFERENCES, OUTPUT_DIFFERENCES, Difference
from grader.judging.verdicts import Judgement, Verdict
from grader.protocol import values
from grader.protocol.job import Observation
from grader.protocol.kinds import Running
from grader.reports.wording import say
from grader.reports.wording.judging import place_last

_SOURCE_CHARACTERS = 80
_TYPING_CHARACTERS = 200
_ASKED_CHARACTERS = 400


class CaseForm(StrEnum):
    CALLS = auto()
    SCRIPT = auto()
    PROGRAM = auto()
    TEST = auto()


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
    at_a_step = judgement.verdict in (Verdict.WRONG_ANSWER, Verdict.ERROR)
    if form(case) is not CaseForm.SCRIPT or not at_a_step:
        return said
    source = text.shorten(spelling.as_python(case.steps[judgement.step]), _SOURCE_CHARACTERS)
    where = text.printable(f"step {judgement.step + 1} of {len(case.steps)}, {source}")
    return f"{where}: {said}" if said else where


def form(case: Case) -> CaseForm:
    if case.calls:
        return CaseForm.CALLS
    if case.test:
        return CaseForm.TEST
    return CaseForm.PROGRAM if case.is_program else CaseForm.SCRIPT


def steps_as_typed(exercise: Exercise, case: Case, most_characters: int) -> list[str]:
    return [text.shorten(spelling.as_typed(exercise, step), most_characters) for step in case.steps]


def seen_at_failure(example: Example) -> Observation:
    """What the student's code did at the step that went wrong. It is empty for a stopped case."""
    observations, step = example.seen.observations, example.judgement.step
    return observations[step] if step < len(observations) else Observation()


def _cause(judgement: Judgement) -> Note | None:
    """What went wrong, without which of several calls it was in."""
    reason = judgement.reason
    return reason.cause if reason and reason.kind is Difference.CALL else reason


def output_differs(judgement: Judgement) -> bool:
    cause = _cause(judgement)
    return cause is not None and cause.kind in OUTPUT_DIFFERENCES


def file_differs(judgement: Judgement) -> bool:
    return judgement.reason is not None and judgement.reason.kind in FILE_DIFFERENCES


def _ran_out_of_input(example: Example) -> bool:
    cause = _cause(example.judgement)
    return bool(example.case.stdin) and cause is not None and cause.kind is Running.NO_INPUT


def _step_answers(case: Case, expected: Observation, seen: Observation) -> tuple[str, str]:
    """The two answers to a step as text. Long values are cut round their first difference."""
    one, other = (verdicts.answer_text(case.group, each) for each in (expected, seen))
    if one != other or expected.value == seen.value or expected.error or seen.error:
        return one, other
    whole = [values.show(values.decode(each.value)) for each in (expected, seen)]
    at, most = len(text.shared_start(whole)), verdicts.SHOWN_CHARACTERS
    one, other = (text.printable(text.around(each, at, most)) for each in whole)
    return one, other


def expected_and_actual(example: Example) -> tuple[str, str]:
    """What was expected and what was given, unless the screens or the detail say it better."""
    case, judgement, index = example.case, example.judgement, example.judgement.step
    if case.is_program or case.test or _ran_out_of_input(example) or file_differs(judgement):
        return "", ""
    seen = seen_at_failure(example)
    if output_differs(judgement):
        # It may have returned what it should have printed.
        returned = values.decode(seen.value) if seen.value else None
        if returned is None or seen.printed:
            return "", ""
        return "", text.printable(verdicts.value_text(returned))
    stopped = index >= len(example.seen.observations)
    if len(case.calls) > 1 or (case.calls and stopped):
        return verdicts.answers_text(case, example.expected), judgement.actual
    if stopped:
        return "", ""
    expected = example.expected.observations[index]
    one, other = _step_answers(case, expected, seen)
    if verdicts.has_answer(case.steps[index]):
        return one, other
    return (one if expected.error else "no exception"), (other if seen.error else "no exception")


def one_of_several(example: Example) -> bool:
    """Whether an `accept` hook takes other answers than the reference's."""
    accept, index = example.case.group.accept, example.judgement.step
    if not accept or example.expected.observations[index].error:
        return False
    return bool(accept.hook_for(example.case.steps[index]))


def is_act(example: Example) -> bool:
    """Whether the answer is worded as what the code does, such as "raises IndexError"."""
    if output_differs(example.judgement):
        return False
    raised = bool(seen_at_failure(example).error)
    return raised or verdicts.only_output_counts(example.case.group)


def typing(case: Case) -> str:
    """List the lines of a case's `stdin`, which must not be empty."""
    lines = case.stdin.removesuffix("\n").split("\n")
    return f"typing {', '.join(map(repr, lines))}"


def _asked(exercise: Exercise, example: Example) -> str:
    case = example.case
    steps = example.steps_to_failure if form(case) is CaseForm.SCRIPT else case.steps
    asked = ", then ".join(spelling.as_typed(exercise, step) for step in steps)
    typed = text.shorten(f" {typing(case)}", _TYPING_CHARACTERS) if case.stdin else ""
    if case.calls:
        return text.shorten(asked, _ASKED_CHARACTERS) + typed
    # The end of a script is where it went wrong.
    asked = " ".join(line.strip() for line in asked.split("\n"))
    return text.around(asked, len(asked), _ASKED_CHARACTERS) + typed


def one_line(exercise: Exercise, example: Example) -> str:
    """Sum up a failing case, such as "f(2) gave 3, expected 4"."""
    judgement, asked = example.judgement, _asked(exercise, example)
    expected, actual = expected_and_actual(example)
    if judgement.verdict is not Verdict.WRONG_ANSWER or not actual:
        return f"{asked}: {detail(judgement)}" if judgement.reason else asked
    index, several = judgement.step, len(example.case.calls) > 1
    wanted, seen = example.expected.observations[index], seen_at_failure(example)
    if several:
        line = f"{asked}: the answers were {actual}"
    elif seen.error:
        line = f"{asked} raised {seen.raised}"
    elif is_act(example):
        line = f"{asked} {actual}"
    else:
        line = f"{asked} gave {actual}"
    if expected and expected != actual:
        if wanted.error and not several:
            line += f", expected it to raise {wanted.error_types[0]}"
        elif one_of_several(example):
            line += f", one right answer is {expected}"
        elif several or not verdicts.only_output_counts(example.case.group):
            line += f", expected {expected}"
    return f"{line} ({detail(judgement)})" if judgement.reason else line
