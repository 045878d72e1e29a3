"""Work out a group's checks from what the reference did, where the teacher left them out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from grader.common.notes import Note, note
from grader.exercise.model import Case, Check, Group
from grader.judging.key import Answered
from grader.judging.kinds import Weakness
from grader.protocol import values
from grader.protocol.job import Observation
from grader.protocol.steps import Call, Statement, Step

NONE, TRUE, FALSE = map(values.encode, (None, True, False))


class ObservedStep(NamedTuple):
    case: Case
    step: Step
    seen: Observation


def only_booleans(observations: Iterable[Observation]) -> bool:
    answers = {seen.value for seen in observations if not seen.error}
    return bool(answers) and answers <= {TRUE, FALSE}


def steps_of(answered: Iterable[Answered]) -> list[ObservedStep]:
    return [
        ObservedStep(case, step, seen)
        for case, transcript in answered
        for step, seen in zip(case.steps, transcript.observations, strict=False)
    ]


def _only_none(steps: Sequence[ObservedStep]) -> bool:
    return {seen.value for _, _, seen in steps if not seen.error} == {NONE}


def effects(steps: Sequence[ObservedStep]) -> frozenset[Check]:
    """The checks that would see what these steps did besides returning."""
    found = set()
    for case, _, seen in steps:
        if seen.arguments:
            found.add(Check.ARGUMENTS)
        # Where there is input, the screen also shows prompts and what was typed.
        output = seen.printed if case.stdin else seen.screen
        if output:
            found.add(Check.OUTPUT)
        if seen.files:
            found.add(Check.FILES)
    return frozenset(found)


def _of_group(own: list[ObservedStep], elsewhere: list[ObservedStep]) -> frozenset[Check]:
    """Infer a group's checks. `elsewhere` is what its functions did in the whole exercise."""
    answers = [
        seen
        for _, step, seen in own
        if isinstance(step, Call) or (isinstance(step, Statement) and step.is_expression)
    ]
    writing = effects(own) & {Check.FILES}
    if all(case.is_program for case, _, _ in own):
        only_writes = writing and not any(seen.printed for _, _, seen in own)
        return writing if only_writes else writing | {Check.OUTPUT}
    # A program, or a script's `print(jar)`, is there for nothing but what it prints.
    silent = [each for each in own if not each.case.calls and each.seen.value == NONE]
    printing = effects(silent) | {Check.OUTPUT for case, _, _ in own if case.is_program}
    # The True of a function that writes a file is no answer to a yes-or-no question.
    if only_booleans(answers) and not writing:
        return printing | {Check.TRUTH}
    if _only_none(own) and effects(own):
        return printing | effects(own)
    # A group of lists that are sorted already shows nothing of how a sort does its work.
    if _only_none(own) and _only_none(elsewhere) and effects(elsewhere):
        return printing | effects(elsewhere)
    return printing | writing | {Check.VALUE}


def infer(answered: Sequence[Answered]) -> dict[Group, frozenset[Check]]:
    """Infer the checks of each group that states none."""
    in_group: dict[Group, list[ObservedStep]] = {case.group: [] for case, _ in answered}
    of_function: dict[str, list[ObservedStep]] = defaultdict(list)
    for each in steps_of(answered):
        in_group[each.case.group].append(each)
        if isinstance(each.step, Call):
            of_function[each.step.function].append(each)
    inferred = {}
    for group, own in in_group.items():
        if not group.checks:
            functions = {step.function for _, step, _ in own if isinstance(step, Call)}
            inferred[group] = _of_group(own, [s for name in functions for s in of_function[name]])
    return inferred


def doubts(answered: Sequence[Answered], inferred: dict[Group, frozenset[Check]]) -> Iterator[Note]:
    """Yield a doubt for each effect of the reference that the inferred checks leave out."""
    kinds = {Check.ARGUMENTS: Weakness.ARGUMENTS_UNCHECKED, Check.OUTPUT: Weakness.OUTPUT_UNCHECKED}
    said = set()
    for case, transcript in answered:
        group = case.group
        if group not in inferred:
            continue
        checked = inferred[group] | ({Check.OUTPUT} if case.matches else set())
        for check in sorted(effects(steps_of([(case, transcript)])) - checked):
            if (group, check) not in said:
                said.add((group, check))
                yield note(kinds[check], case.place, group.name, ", ".join(sorted(inferred[group])))
