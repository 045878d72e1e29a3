"""Look for an input on which a program differs from the reference."""

import contextlib
import math
import threading
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from random import Random

from grader.authoring import variations
from grader.execution.unit import Job, Run
from grader.exercise import spelling
from grader.exercise.cases import CaseReader
from grader.exercise.fixtures import FixtureReader
from grader.exercise.model import CONTRACT, Arguments, Case, Group
from grader.explaining import shrinking, trials
from grader.judging.grades import Example
from grader.judging.key import Answered, AnswerKey
from grader.judging.verdicts import Verdict

BATCH = 250
MOST_SLOW_BATCHES = 3
SEED = "search"
"""Text, so that it is no fixture's seed."""


class Search:
    """Tries the same seeded inputs on every program, asking the reference about each only once."""

    def __init__(self, key: AnswerKey, run: Run, tries: int) -> None:
        self._exercise, self._run, self._tries = key.exercise, run, tries
        self._reader = FixtureReader(key.exercise)
        usual = min(key.groups, key=lambda group: group.is_contract)
        self._group = Group("found", checks=usual.checks, compare=key.exercise.config.compare)
        self._rng = Random(SEED)
        self._lock = threading.Lock()
        self._batches: list[list[Answered]] = []
        self._seeds = [
            call.arguments for case in key.cases if not case.orientation for call in case.calls
        ]

    def _invent(self) -> Iterator[Arguments]:
        exercise = self._exercise
        for _ in range(min(BATCH, self._tries - BATCH * len(self._batches))):
            if "generate" in exercise.hooks:
                yield tuple(exercise.hooks.call("generate", self._rng))
            else:
                with contextlib.suppress(ValueError):  # The `parse` hook has the last word.
                    yield (
                        CaseReader(exercise)
                        .parsed(
                            self._reader.call_of(
                                variations.vary(self._rng.choice(self._seeds), self._rng)
                            )
                        )
                        .arguments
                    )

    def _batch(self, number: int) -> list[Answered]:
        with self._lock:
            while len(self._batches) <= number:
                cases = (
                    Case(self._group, "", (self._reader.call_of(arguments),))
                    for arguments in self._invent()
                )
                distinct = list({case.input: case for case in cases}.values())
                self._batches.append(trials.answered(self._exercise, self._run, distinct))
            return self._batches[number]

    def _smallest(self, job: Job, pairs: list[Answered]) -> tuple[Example | None, bool]:
        """The smallest wrong answer or error, and whether the program ran out of time."""
        found = trials.failures(self._run, job, pairs)
        # Being slower than the reference, in a hurried run, is not a difference.
        certain = [each for each in found if each.judgement.verdict is not Verdict.TIMEOUT]
        smallest = min(certain, key=lambda e: spelling.size(self._exercise, e.case), default=None)
        return smallest, len(certain) < len(found)

    def difference(self, job: Job) -> Example | None:
        slow_batches = 0
        for number in range(math.ceil(self._tries / BATCH)):
            example, slow = self._smallest(job, self._batch(number))
            if example:
                generic = None if "parse" in self._exercise.hooks else variations.simpler
                return shrinking.shrink(self._exercise, self._run, job, example, generic)
            if slow:
                slow_batches += 1
            if slow_batches == MOST_SLOW_BATCHES:
                break
        return None

    def breach_of_contract(self, job: Job) -> Example | None:
        """Another type, changed arguments, or a second call that remembers the first."""
        group = replace(self._group, checks=CONTRACT)
        calls = [case.calls[0].arguments for case, _ in self._batch(0)[:40]]
        sequences: list[tuple[Arguments, ...]] = [(call,) for call in calls] + [
            (call, call) for call in calls
        ]
        for call, other in pairwise(calls):
            sequences += [
                (call, (*call[:i], *other[i : i + 1], *call[i + 1 :])) for i in range(len(call))
            ]
        cases = [
            Case(group, "", tuple(map(self._reader.call_of, sequence))) for sequence in sequences
        ]
        return self._smallest(job, trials.answered(self._exercise, self._run, cases))[0]
