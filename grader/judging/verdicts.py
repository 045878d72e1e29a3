"""Compare what a submission did in one case with what the reference did."""

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from grader.execution import values
from grader.execution.unit import Ending, Observation
from grader.exercise.comparison import same
from grader.exercise.exercise import Exercise
from grader.exercise.model import Case, Comparison
from grader.text import printable, shorten

SHOWN_CHARACTERS = 200


class Verdict(StrEnum):
    PASSED = "passed"
    WRONG_ANSWER = "wrong_answer"
    ERROR = "error"
    TIMEOUT = "timeout"
    MEMORY_LIMIT = "memory_limit"
    CRASHED = "crashed"
    NOT_RUN = "not_run"


@dataclass(frozen=True)
class Result:
    verdict: Verdict
    actual: str = ""
    detail: str = ""
    call: int = 0
    """Which of the case's calls went wrong."""


NOT_RUN = Result(Verdict.NOT_RUN)
_result = lru_cache(maxsize=4096)(Result)  # A class's millions of results are mostly alike.


@lru_cache(maxsize=256)
def show_answers(encoded: tuple[str, ...], error: str = "") -> str:
    shown = [shorten(values.show(values.decode(text)), SHOWN_CHARACTERS) for text in encoded]
    return printable("; ".join(shown + [f"raises {error}"] * bool(error)))


def show(seen: Observation) -> str:
    return show_answers(seen.values, "".join(seen.error_types[:1]))


def by_truth(exercise: Exercise, case: Case, expected: Observation) -> bool:
    """Whether this is a yes-or-no case, where any true value means yes and any other no."""
    return exercise.yes_or_no and not case.group.contract and expected.ending is Ending.RETURNED


def _same_arguments(expected: tuple[str, ...], actual: tuple[str, ...], case: Case) -> bool:
    """Each holds one call's arguments, or nothing when a reply left them out."""
    if not expected or not actual:
        return False
    wanted, left = values.decode(expected[0]), values.decode(actual[0])
    if type(left) is not list or len(left) != len(wanted):
        return False
    changed = all(expected[0] != values.encode(list(call)) for call in case.calls)
    how = case.group.compare if changed else Comparison()
    return all(same(one, other, how) for one, other in zip(wanted, left, strict=True))


def _difference(
    case: Case, expected: Observation, seen: Observation, truth: bool
) -> tuple[int, str] | None:
    """The first call that went wrong, with anything that the two answers do not make plain."""
    for call, (wanted, given) in enumerate(zip(expected.values, seen.values, strict=False)):
        which = f"call {call + 1} of {len(case.calls)}" if len(case.calls) > 1 else ""
        if wanted != given:
            right, answer = values.decode(wanted), values.decode(given)
            if not (right == bool(answer) if truth else same(right, answer, case.group.compare)):
                kinds = type(right), type(answer)
                odd_type = kinds[0] is not kinds[1] and not truth and {int, float} != set(kinds)
                given_type = (
                    answer.type_name.removeprefix("builtins.")
                    if kinds[1] is values.Opaque
                    else kinds[1].__name__
                )
                why = f"returned {given_type}, not {kinds[0].__name__}" if odd_type else ""
                if answer is None and seen.output.splitlines()[-1:] == [
                    values.show(right).strip("'")
                ]:
                    why = "printed the answer instead of returning it"
                return call, printable(": ".join(filter(None, (which, why))))
        after = expected.arguments[call : call + 1], seen.arguments[call : call + 1]
        if after[0] != after[1] and not _same_arguments(*after, case):
            untouched = after[0] == (values.encode(list(case.calls[call])),)
            why = (
                "changed its arguments" if untouched else "did not leave its arguments as expected"
            )
            return call, ": ".join(filter(None, (which, why)))
    return None


def judge(case: Case, expected: Observation, seen: Observation, truth: bool) -> Result:
    match seen.ending:
        case Ending.TIMEOUT:
            return _result(Verdict.TIMEOUT, "", "did not finish in time")
        case Ending.MEMORY_LIMIT:
            return _result(Verdict.MEMORY_LIMIT, "", "went over the memory limit")
        case Ending.CRASHED:
            return _result(Verdict.CRASHED, "", printable(seen.message))
    if difference := _difference(case, expected, seen, truth):
        return _result(Verdict.WRONG_ANSWER, show(seen), difference[1], difference[0])
    call = min(len(seen.values), len(expected.values), len(case.calls) - 1)
    in_step = len(seen.values) == len(expected.values) and seen.ending is expected.ending
    if in_step and set(expected.error_types[:1]) <= set(seen.error_types):
        return _result(Verdict.PASSED, show(seen))
    if seen.ending is Ending.RAISED:
        place = f" ({seen.file} line {seen.line})" if seen.file else ""
        return _result(Verdict.ERROR, show(seen), printable(seen.message + place), call)
    return _result(Verdict.WRONG_ANSWER, show(seen), "", call)


class Judge:
    """Judges whole submissions, remembering the result of each case's usual reply."""

    def __init__(self, exercise: Exercise) -> None:
        pairs = list(zip(exercise.cases, exercise.expected, strict=True))
        self._cases = [
            (case, expected, by_truth(exercise, case, expected)) for case, expected in pairs
        ]
        self._passed = [_result(Verdict.PASSED, show(expected)) for _, expected in pairs]

    def __call__(self, observations: tuple[Observation, ...]) -> tuple[Result, ...]:
        return tuple(
            passed
            if seen.values == expected.values
            and seen.ending is expected.ending is Ending.RETURNED
            and seen.arguments == expected.arguments
            else judge(case, expected, seen, truth)
            for (case, expected, truth), passed, seen in zip(
                self._cases, self._passed, observations, strict=True
            )
        )
