"""Choose which of a submission's failed cases are shown to its author."""

from collections.abc import Collection, Iterable, Iterator

from grader.execution.kinds import Running
from grader.execution.steps import UNUSABLE, Call
from grader.judging.grades import Example
from grader.judging.key import AnswerKey
from grader.judging.verdicts import Judgement, Verdict
from grader.notes import Note

MOST_KINDS = 5


def subject(example: Example) -> str:
    """The function that went wrong, or for a script or a program its group."""
    step = example.case.steps[example.judgement.step]
    return step.function if isinstance(step, Call) else example.case.group.name


def _needs(example: Example, unusable: Collection[str]) -> bool:
    """Whether the step that went wrong could not even start, for want of one of these names."""
    index = example.judgement.step
    lacked = any(UNUSABLE in seen.error_types for seen in example.seen.observations[index:][:1])
    return lacked and any(name in unusable for name in example.case.steps[index].names)


def _each_breach_once(failed: Iterator[Example]) -> Iterator[Example]:
    told: set[Note] = set()
    for example in failed:
        if example.seen.breach not in told:
            yield example
        if example.seen.breach:
            told.add(example.seen.breach)


def _of_one_function(failed: Iterator[Example]) -> tuple[Example, ...]:
    """The best failing case, then the best for each further error, timeout or crash."""
    found: dict[Judgement, Example] = {}
    for example in failed:
        if not found or example.judgement.verdict is not Verdict.WRONG_ANSWER:
            found.setdefault(example.judgement, example)
        if len(found) == MOST_KINDS:
            break
    return tuple(found.values())


def _of_each_part(failed: Iterator[Example]) -> tuple[Example, ...]:
    """The best for each function in each group, and for a few further errors or timeouts."""
    found = []
    parts: set[object] = set()
    faults: set[object] = set()
    for example in failed:
        judgement = example.judgement
        part, fault = (example.case.group, subject(example)), (judgement.verdict, judgement.reason)
        stopped = judgement.verdict is not Verdict.WRONG_ANSWER
        if part not in parts or (stopped and fault not in faults and len(faults) < MOST_KINDS):
            found.append(example)
            parts.add(part)
            if stopped:
                faults.add(fault)
    return tuple(found)


def choose(key: AnswerKey, failed: Iterator[Example], notes: Iterable[Note]) -> tuple[Example, ...]:
    """`failed` comes best first. A name that the notes say is missing needs no example."""
    unusable = {name for n in notes if n.kind is Running.UNUSABLE_NAME for name in n.details[:1]}
    telling = _each_breach_once(example for example in failed if not _needs(example, unusable))
    return _of_each_part(telling) if key.has_parts else _of_one_function(telling)
