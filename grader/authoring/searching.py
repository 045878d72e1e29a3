"""Look for an input on which a program differs from the reference."""

import math
import threading
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from random import Random

from grader.execution.steps import Call
from grader.execution.unit import Job, Run
from grader.exercise import spelling
from grader.exercise.exercise import Exercise
from grader.exercise.inventing.inputs import Inputs
from grader.exercise.model import CONTRACT, Case
from grader.explaining import shrinking, trials
from grader.judging.grades import Example
from grader.judging.key import Answered, AnswerKey
from grader.judging.verdicts import Verdict

BATCH = 250
MOST_SLOW_BATCHES = 3
CALLS_FOR_A_CONTRACT = 40
SEED = "search"
"""Text, so that it is no fixture's seed."""


class Search:
    """Tries the same seeded inputs on one function of every program.

    The reference is asked about each input only once.
    """

    def __init__(self, exercise: Exercise, seeds: list[Case], run: Run, tries: int) -> None:
        self._exercise, self._run, self._tries = exercise, run, tries
        self.inputs = Inputs(exercise, seeds)
        self.batch_count = math.ceil(tries / BATCH)
        self._rng = Random(SEED)
        self._lock = threading.Lock()
        self._batches: list[list[Answered]] = []
        self._asked = {seed.input for seed in seeds}

    def batch(self, number: int) -> list[Answered]:
        with self._lock:
            while len(self._batches) <= number:
                count = min(BATCH, self._tries - BATCH * len(self._batches))
                invented = {case.input: case for case in self.inputs.invent(count, self._rng)}
                new = [case for case in invented.values() if case.input not in self._asked]
                self._asked.update(invented)
                self._batches.append(trials.answered(self._exercise, self._run, new) if new else [])
            return self._batches[number]

    @property
    def has_inputs(self) -> bool:
        """Whether there is anything to try besides the written cases."""
        return any(self.batch(number) for number in range(self.batch_count))

    def differences(self, job: Job, pairs: list[Answered]) -> tuple[list[Example], bool]:
        """The wrong answers and errors, and whether the program ran out of time."""
        found = trials.failures(self._run, job, pairs) if pairs else []
        # Being slower than the reference, in a hurried run, is not a difference.
        certain = [each for each in found if each.judgement.verdict is not Verdict.TIMEOUT]
        return certain, len(certain) < len(found)

    def smallest(self, examples: Iterable[Example]) -> Example | None:
        return min(examples, key=lambda e: spelling.size(self._exercise, e.case), default=None)

    def shrunk(self, job: Job, example: Example) -> Example:
        simpler = self.inputs.simpler
        return shrinking.shrink(
            self._exercise, self._run, job, example, simpler, self.inputs.is_fair
        )

    def difference(self, job: Job) -> Example | None:
        slow_batches = 0
        for number in range(self.batch_count):
            found, slow = self.differences(job, self.batch(number))
            if example := self.smallest(found):
                return self.shrunk(job, example)
            if slow:
                slow_batches += 1
            if slow_batches == MOST_SLOW_BATCHES:
                break
        return None

    def breach_of_contract(self, job: Job) -> Example | None:
        """Another type, changed arguments, or a second call that remembers the first."""
        singles = [
            replace(case, group=replace(case.group, name="", checks=CONTRACT))
            for case, _ in self.batch(0)[:CALLS_FOR_A_CONTRACT]
        ]
        cases = singles + [replace(case, steps=case.steps * 2) for case in singles]
        for case, following in pairwise(singles):
            call, other = case.calls[0], following.calls[0]
            for at in range(min(len(call.arguments), len(other.arguments))):
                mixed = (*call.arguments[:at], other.arguments[at], *call.arguments[at + 1 :])
                twice = replace(case, steps=(call, replace(call, arguments=mixed)))
                if self.inputs.is_fair(twice):
                    cases.append(twice)
        pairs = trials.answered(self._exercise, self._run, cases) if cases else []
        return self.smallest(self.differences(job, pairs)[0])


def _seeds(key: AnswerKey) -> dict[str, list[Case]]:
    """Each function's calls, one to a case. The first is in the group that it is usually in."""
    calls: dict[str, list[tuple[Case, Call]]] = defaultdict(list)
    for case in sorted(key.cases, key=lambda case: case.group.is_contract):
        # Several calls share out their input, so one of them alone would read the wrong lines.
        if not case.orientation and not (case.stdin and len(case.steps) > 1):
            for call in case.calls:
                calls[call.function].append((case, call))
    seeds: dict[str, list[Case]] = defaultdict(list)
    for function, found in calls.items():
        usual = found[0][0].group
        for case, call in found:
            group = replace(usual if case.group.is_contract else case.group, hidden=False)
            seeds[function].append(Case(group, "", (call,), stdin=case.stdin))
    return seeds


def of_functions(key: AnswerKey, run: Run, tries: int) -> dict[str, Search]:
    """A search for each function that the cases call, unless it would have nothing to try."""
    every = {name: Search(key.exercise, seeds, run, tries) for name, seeds in _seeds(key).items()}
    return {name: search for name, search in every.items() if search.has_inputs}


def unsearched(key: AnswerKey, searched: Iterable[str]) -> list[str]:
    """What the cases test that no search goes on to try, in words for the teacher."""
    names = set(searched)
    left = [
        f"`{name}` (no fair input besides those written)" for name in _seeds(key).keys() - names
    ]
    groups = dict.fromkeys(case.group for case in key.cases if not case.calls)
    return sorted(left) + [
        f"the {'tests' if group.tests else 'scripts or programs'} in `{group.name}`"
        for group in groups
    ]
