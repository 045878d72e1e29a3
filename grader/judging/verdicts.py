"""Compare what a submission did in one case with what the reference did."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache, partial

from grader.common.notes import Note, note
from grader.common.points import points_text
from grader.common.text import contrasted, printable, shorten
from grader.exercise.model import Case, Check, Comparison, Group
from grader.judging.checks import NONE
from grader.judging.comparing import output, written_files
from grader.judging.comparing.comparison import same
from grader.judging.key import Answered, AnswerKey
from grader.judging.kinds import OUTPUT_DIFFERENCES, Difference
from grader.protocol import values
from grader.protocol.job import Ending, Observation, Transcript, WrittenFile
from grader.protocol.kinds import Running
from grader.protocol.steps import SKIPPED, UNUSABLE, Statement, Step

SHOWN_CHARACTERS = 200
_SHOWN_FILES = 3
FAILED_CHECKS = (Running.ASSERTION, Running.EQUAL_TO_ANYTHING)
"""The ends of a test that are wrong answers, and not errors."""


class Verdict(StrEnum):
    PASSED = "passed"
    WRONG_ANSWER = "wrong_answer"
    ERROR = "error"
    TIMEOUT = "timeout"
    MEMORY_LIMIT = "memory_limit"
    CRASHED = "crashed"
    BROKE_RULE = "broke_rule"
    NOT_RUN = "not_run"


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    actual: str = ""
    """The submission's answers, in short."""
    reason: Note | None = None
    step: int = 0
    """Which of the case's steps went wrong."""
    credit: Fraction = field(default=Fraction(0), hash=False)  # Hashing one is slow.
    """The points that a test with `@partial_credit` earned although it failed."""
    contrast: tuple[str, str] | None = None
    """The right answer to that step and the submission's, cut round their first difference."""

    @property
    def passed(self) -> bool:
        return self.verdict is Verdict.PASSED

    @property
    def cause(self) -> Note | None:
        """What went wrong, without which of several calls it was in."""
        reason = self.reason
        return reason.cause if reason and reason.kind is Difference.CALL else reason


NOT_RUN = Judgement(Verdict.NOT_RUN)
# A class's millions of judgements are mostly alike, so equal ones share an object.
_judgement = lru_cache(maxsize=4096)(Judgement)


@dataclass(frozen=True)
class _Mismatch:
    reason: Note | None = None
    verdict: Verdict = Verdict.WRONG_ANSWER


def lacked_time(judgement: Judgement) -> bool:
    """Whether the submission's allowance ran out first, so that the case may be one that works."""
    return judgement.reason is not None and judgement.reason.kind is Running.ALLOWANCE_LIMIT


def without_message(judgement: Judgement) -> Judgement:
    """Drop an exception's message. `KeyError: 1` and `KeyError: 2` are one kind of failure."""
    error = judgement.reason
    if error and error.kind is Running.EXCEPTION:
        return replace(judgement, reason=replace(error, details=error.details[:1]))
    return judgement


def value_text(value: object) -> str:
    return shorten(values.show(value), SHOWN_CHARACTERS)


@lru_cache(maxsize=256)
def _encoded_text(encoded: str) -> str:
    return printable(value_text(values.decode(encoded)))


def only_output_counts(group: Group) -> bool:
    return Check.OUTPUT in group.checks and not group.checks & {Check.VALUE, Check.TRUTH}


def _error_text(seen: Observation) -> str:
    if UNUSABLE in seen.error_types:
        return "cannot run"
    if _fails_assertion(seen):
        return "fails"
    return "skips" if SKIPPED in seen.error_types else printable(f"raises {seen.raised}")


def _has_answer(step: Step) -> bool:
    """Whether the step gives a value. An assignment, say, does not."""
    return not isinstance(step, Statement) or step.is_expression


def _fails_assertion(seen: Observation) -> bool:
    return seen.error is not None and seen.error.kind in FAILED_CHECKS


def _file_text(file: WrittenFile) -> str:
    name, text = shorten(file.name, SHOWN_CHARACTERS), written_files.text(file)
    if file.removed:
        return printable(f"removes {name}")
    what = f"{file.size_bytes:,} bytes" if text is None else value_text(text)
    return printable(f"writes {what} to {name}")


def _answer_text(case: Case, step: Step, seen: Observation) -> str:
    if seen.error:
        return _error_text(seen)
    if case.test:
        return "passes"
    only_prints = case.is_program or (not case.calls and seen.printed and seen.value == NONE)
    if only_prints or (_has_answer(step) and only_output_counts(case.group)):
        return printable(f"prints {value_text(seen.printed)}")
    return _encoded_text(seen.value) if _has_answer(step) else ""


def answers_text(case: Case, transcript: Transcript) -> str:
    """Every step's answer on one line."""
    answers = map(partial(_answer_text, case), case.steps, transcript.observations)
    files = map(_file_text, written_files.of(transcript)[:_SHOWN_FILES])
    return "; ".join(filter(None, (*answers, *files)))


@lru_cache(maxsize=1)
def right_answers(key: AnswerKey) -> list[str]:
    """The reference's answers to each case."""
    return [answers_text(*pair) for pair in key.answered]


def _type_name(value: object) -> str:
    if isinstance(value, values.Opaque):
        return value.type_name.removeprefix("builtins.")
    return type(value).__name__


def _compare_values(
    group: Group, step: Step, expected: Observation, seen: Observation
) -> _Mismatch | None:
    if expected.value == seen.value:
        return None
    right, answer = values.decode(expected.value), values.decode(seen.value)
    by_truth = Check.TRUTH in group.checks
    agree = bool(right) == bool(answer) if by_truth else same(right, answer, group.compare)
    if agree or (group.hooks and group.hooks.accepts(step, right, answer)):
        return None
    if answer is None and seen.screen.splitlines()[-1:] == [values.show(right).strip("'")]:
        return _Mismatch(note(Difference.PRINTED_NOT_RETURNED))
    types = {type(right), type(answer)}
    if not by_truth and len(types) == 2 and types != {int, float}:
        return _Mismatch(note(Difference.TYPE, _type_name(answer), _type_name(right)))
    return _Mismatch()


def arguments_after(step: Step, seen: Observation) -> object:
    return values.decode(seen.arguments) if seen.arguments else step.given


def _compare_arguments(
    group: Group, step: Step, expected: Observation, seen: Observation
) -> _Mismatch | None:
    if expected.arguments == seen.arguments:
        return None
    wanted, left = arguments_after(step, expected), arguments_after(step, seen)
    # Arguments that the reference leaves alone have to be exactly as they were.
    how = group.compare if expected.arguments else Comparison()
    if (
        isinstance(wanted, list)
        and isinstance(left, list)
        and len(wanted) == len(left)
        and all(same(one, other, how) for one, other in zip(wanted, left, strict=True))
    ):
        return None
    if expected.arguments:
        return _Mismatch(note(Difference.ARGUMENTS_NOT_AS_EXPECTED))
    return _Mismatch(note(Difference.ARGUMENTS_CHANGED))


def _compare_exceptions(group: Group, expected: Observation, seen: Observation) -> _Mismatch | None:
    if not seen.error:
        return _Mismatch()
    if not expected.error or expected.error_types[0] not in seen.error_types:
        return _Mismatch(seen.error, Verdict.ERROR)
    if Check.MESSAGE in group.checks and expected.error_text != seen.error_text:
        texts = map(value_text, (seen.error_text, expected.error_text))
        return _Mismatch(note(Difference.MESSAGE, *texts))
    return None


def _compare(case: Case, step: Step, expected: Observation, seen: Observation) -> _Mismatch | None:
    group, checks, mismatch = case.group, case.group.checks, None
    if group.tests and seen.error:
        verdict = Verdict.WRONG_ANSWER if _fails_assertion(seen) else Verdict.ERROR
        return _Mismatch(seen.error, verdict)
    if expected.error or seen.error:
        mismatch = _compare_exceptions(group, expected, seen)
    else:
        if checks & {Check.VALUE, Check.TRUTH}:
            mismatch = _compare_values(group, step, expected, seen)
        if not mismatch and Check.ARGUMENTS in checks:
            mismatch = _compare_arguments(group, step, expected, seen)
    if mismatch or Check.OUTPUT not in checks or case.matches:
        return mismatch
    reason = output.difference(expected, seen, group.compare)
    return _Mismatch(reason) if reason else None


def _credit(case: Case, seen: Observation) -> Fraction:
    """The points for the score that a test gave itself, from 0 up to all that it is worth."""
    try:
        share = Fraction(str(float(seen.score))) / case.decorators.weight
    except (ValueError, ZeroDivisionError):
        return Fraction(0)
    return case.points * min(max(share, Fraction(0)), Fraction(1))


def _contrast(
    case: Case, step: Step, both: tuple[Observation, Observation], reason: Note | None
) -> tuple[str, str]:
    output_differs = reason is not None and reason.kind in OUTPUT_DIFFERENCES
    only_prints = only_output_counts(case.group) and _has_answer(step)

    def whole(seen: Observation) -> str:
        if seen.error and not output_differs:
            return _error_text(seen)
        if output_differs or case.is_program or only_prints:
            return f"prints {values.show(seen.printed)}"
        return values.show(values.decode(seen.value)) if _has_answer(step) else "no exception"

    one, other = contrasted(whole(both[0]), whole(both[1]), SHOWN_CHARACTERS)
    return printable(one), printable(other)


def judge(case: Case, expected: Transcript, seen: Transcript) -> Judgement:
    """Give the verdict on one case, with the first step that went wrong and how."""
    if seen.breach:
        return _judgement(Verdict.BROKE_RULE, answers_text(case, seen), seen.breach)
    match seen.ending:
        case Ending.TIMEOUT:
            return _judgement(Verdict.TIMEOUT, "", seen.cause)
        case Ending.MEMORY_LIMIT:
            return _judgement(Verdict.MEMORY_LIMIT, "", note(Difference.MEMORY_LIMIT))
        case Ending.CRASHED:
            return _judgement(Verdict.CRASHED, "", seen.cause)
    actual = answers_text(case, seen)
    triples = zip(case.steps, expected.observations, seen.observations, strict=False)
    for index, (step, wanted, given) in enumerate(triples):
        if mismatch := _compare(case, step, wanted, given):
            reason = mismatch.reason
            contrast = None if case.test else _contrast(case, step, (wanted, given), reason)
            if len(case.calls) > 1 and mismatch.verdict is Verdict.WRONG_ANSWER:
                reason = note(Difference.CALL, index + 1, len(case.steps), cause=reason)
            if credit := _credit(case, given):
                actual += f", but earns {points_text(credit)} of {points_text(case.points)}"
            return _judgement(mismatch.verdict, actual, reason, index, credit, contrast)
    if len(seen.observations) != len(expected.observations):  # Only a forged reply does this.
        return _judgement(Verdict.WRONG_ANSWER, actual)
    if case.matches and not output.is_matched(case, seen.observations):
        reason = note(Difference.NO_MATCH, case.matches)
        return _judgement(Verdict.WRONG_ANSWER, actual, reason, len(seen.observations) - 1)
    if reason := written_files.difference(expected, seen, case.group.compare):
        return _judgement(Verdict.WRONG_ANSWER, actual, reason, len(seen.observations) - 1)
    return _judgement(Verdict.PASSED, actual)


def would_pass(case: Case, expected: Transcript, seen: Transcript, how: Comparison) -> bool:
    """Whether the case would pass if its group had another `compare`."""
    return judge(replace(case, group=replace(case.group, compare=how)), expected, seen).passed


def checks_nothing(case: Case, expected: Transcript, how: Comparison) -> bool:
    """Whether `how` finds nothing to look for in a case that is there for its output."""
    steps = expected.observations
    if case.matches or Check.OUTPUT not in case.group.checks:
        return False
    returns = not only_output_counts(case.group) and any(s.value not in ("", NONE) for s in steps)
    acts = any(seen.error or seen.arguments or seen.files for seen in steps)
    is_for_output = any(seen.printed.strip() for seen in steps) or not (returns or acts)
    return is_for_output and output.looks_for_nothing(steps, how)


class Judge:
    """Judges whole submissions. It remembers each case's last two replies, as most are alike."""

    def __init__(self, answered: Sequence[Answered]) -> None:
        self.answered = answered
        self._recent: list[tuple[tuple[Transcript, Judgement], ...]] = [()] * len(answered)

    def __call__(self, transcripts: tuple[Transcript, ...]) -> tuple[Judgement, ...]:
        return tuple(map(self._judge, range(len(transcripts)), transcripts))

    def _judge(self, index: int, seen: Transcript) -> Judgement:
        recent = self._recent[index]
        for transcript, judgement in recent:
            if transcript is seen:
                return judgement
        judgement = judge(*self.answered[index], seen)
        if not any(step.screen for step in seen.observations):  # What is printed is seldom shared.
            self._recent[index] = ((seen, judgement), *recent[:1])
        return judgement
