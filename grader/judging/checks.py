"""Work out a group's checks from what the reference did, where the teacher left them out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from grader.execution import values
from grader.execution.unit import Observation
from grader.exercise.model import Check, Group
from grader.judging.key import Answered
from grader.judging.kinds import Weakness
from grader.notes import Note, note

NONE, TRUE, FALSE = map(values.encode, (None, True, False))


def only_booleans(observations: Iterable[Observation]) -> bool:
    answers = {seen.value for seen in observations if not seen.error}
    return bool(answers) and answers <= {TRUE, FALSE}


def _only_none(observations: Iterable[Observation]) -> bool:
    return {seen.value for seen in observations if not seen.error} == {NONE}


def effects(observations: Sequence[Observation]) -> frozenset[Check]:
    """The checks that would see what these steps did besides returning."""
    found = set()
    if any(seen.arguments for seen in observations):
        found.add(Check.ARGUMENTS)
    if any(seen.screen for seen in observations):
        found.add(Check.OUTPUT)
    return frozenset(found)


def _of_group(own: list[Observation], elsewhere: list[Observation]) -> frozenset[Check]:
    """`elsewhere` is what the group's functions did in the whole exercise."""
    if only_booleans(own):
        return frozenset({Check.TRUTH})
    if _only_none(own) and effects(own):
        return effects(own)
    # A group of lists that are sorted already shows nothing of how a sort does its work.
    if _only_none(own) and _only_none(elsewhere) and effects(elsewhere):
        return effects(elsewhere)
    return frozenset({Check.VALUE})


def infer(answered: Sequence[Answered]) -> dict[Group, frozenset[Check]]:
    """The checks of each group that has none."""
    in_group: dict[Group, list[Observation]] = defaultdict(list)
    of_function: dict[str, list[Observation]] = defaultdict(list)
    functions: dict[Group, set[str]] = defaultdict(set)
    for case, transcript in answered:
        in_group[case.group] += transcript.observations
        for step, seen in zip(case.steps, transcript.observations, strict=False):
            of_function[step.function].append(seen)
            functions[case.group].add(step.function)
    return {
        group: _of_group(own, [seen for name in functions[group] for seen in of_function[name]])
        for group, own in in_group.items()
        if not group.checks
    }


def doubts(answered: Sequence[Answered], inferred: dict[Group, frozenset[Check]]) -> Iterator[Note]:
    """Where the reference does something that a group's inferred checks leave out."""
    kinds = {Check.ARGUMENTS: Weakness.ARGUMENTS_UNCHECKED, Check.OUTPUT: Weakness.OUTPUT_UNCHECKED}
    said = set()
    for case, transcript in answered:
        group = case.group
        if group not in inferred:
            continue
        for check in sorted(effects(transcript.observations) - inferred[group]):
            if (group, check) not in said:
                said.add((group, check))
                yield note(kinds[check], case.place, group.name, ", ".join(sorted(inferred[group])))
