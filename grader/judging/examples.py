"""Choose which of a submission's failed cases are shown to its author."""

from collections.abc import Collection, Iterator
from functools import partial

from grader.common.notes import Note
from grader.exercise import spelling
from grader.judging.checks import only_booleans
from grader.judging.grades import Example
from grader.judging.key import AnswerKey
from grader.judging.verdicts import Verdict, without_message
from grader.protocol.steps import UNUSABLE, Call

MOST_KINDS = 5


def subject(example: Example) -> str:
    """The function that went wrong, or for a script or a program its group."""
    return example.step.function if isinstance(example.step, Call) else example.case.group.name


def _telling(failed: Iterator[Example], unusable: Collection[str]) -> Iterator[Example]:
    """Pass over the steps that could not start for want of a name, and a breach told already."""
    told: set[Note] = set()
    for example in failed:
        lacks_a_name = UNUSABLE in example.given.error_types
        if lacks_a_name and any(name in unusable for name in example.step.names):
            continue
        if example.seen.breach not in told:
            yield example
        if example.seen.breach:
            told.add(example.seen.breach)


def _failure_kind(example: Example) -> object:
    """A key that is equal for two failures when seeing one of them is enough."""
    judgement, reason = example.judgement, example.judgement.cause
    if judgement.verdict is not Verdict.WRONG_ANSWER:
        return judgement.verdict, without_message(judgement).reason
    if not only_booleans([example.wanted]):
        return subject(example), reason and reason.kind, example.case.group
    # A yes-or-no function misses a yes or claims a no, whichever group asks.
    return subject(example), reason.kind if reason else example.wanted.value


def _of_one_function(failed: Iterator[Example]) -> tuple[Example, ...]:
    """The best failing case of each kind."""
    found: dict[object, Example] = {}
    for example in failed:
        found.setdefault(_failure_kind(example), example)
    # Wrong answers in many groups must not crowd out the one error, nor the other way round.
    firsts = {each.judgement.verdict: each for each in reversed(found.values())}.values()
    kept = sorted(found.values(), key=lambda each: each not in firsts)[:MOST_KINDS]
    return tuple(each for each in found.values() if each in kept)


def _shows_more(test: Example, shown: list[Example]) -> bool:
    """Whether a failed test covers another function, or ends at another line, than those shown."""

    def ending(example: Example) -> object:
        reason = example.judgement.reason
        if not reason or not reason.line:  # Nothing shows that it has the cause of another.
            return reason, example.case.code
        return reason.kind, reason.file, reason.line

    others = [each for each in shown if each.case.group == test.case.group]
    if not {name for each in others for name in each.case.names}.issuperset(test.case.names):
        return True
    return len(others) < MOST_KINDS and ending(test) not in map(ending, others)


def _of_each_part(failed: Iterator[Example]) -> tuple[Example, ...]:
    """The best failure for each function in each group, and a few further errors or timeouts."""
    found: list[Example] = []
    parts: set[object] = set()
    faults: set[object] = set()
    for example in failed:
        part, fault = (example.case.group, subject(example)), _failure_kind(example)
        stopped = example.judgement.verdict is not Verdict.WRONG_ANSWER
        if example.case.test:
            if _shows_more(example, found):
                found.append(example)
        elif part not in parts or (stopped and fault not in faults and len(faults) < MOST_KINDS):
            found.append(example)
            parts.add(part)
            if stopped:
                faults.add(fault)
    return tuple(found)


def choose(
    key: AnswerKey, failed: Iterator[Example], unusable: Collection[str]
) -> tuple[Example, ...]:
    """Choose the examples to show from `failed`, which comes best first.

    An `unusable` name has a note, and needs no example.
    """
    telling = _telling(failed, unusable)
    return _of_each_part(telling) if key.has_parts else _of_one_function(telling)


def with_witness(
    key: AnswerKey, shown: tuple[Example, ...], witness: Example
) -> tuple[Example, ...]:
    """Add the case for a named mistake. It replaces one of its kind that is no simpler."""
    size = partial(spelling.size, key.exercise)
    for index, each in enumerate(shown):
        alike = not each.mistake and _failure_kind(each) == _failure_kind(witness)
        if alike and not size(each.case) < size(witness.case):
            return (*shown[:index], witness, *shown[index + 1 :])
    spare = [each for each in shown[1:] if not each.mistake]
    if len(shown) >= MOST_KINDS and spare and not key.has_parts:
        shown = tuple(each for each in shown if each is not spare[-1])
    return (*shown, witness)
