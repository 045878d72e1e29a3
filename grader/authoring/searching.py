"""Look for an input on which a program differs from the reference."""

import contextlib
import threading
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from random import Random

from grader.authoring import variations
from grader.execution.unit import Job, Observation, Run
from grader.exercise.exercise import Exercise
from grader.exercise.model import Arguments, Case, Group
from grader.explaining import shrinking
from grader.judging.grades import Example
from grader.judging.verdicts import Verdict

BATCH = 250
SEED = "search"
"""Text, so that it is no fixture's seed."""


class Search:
    """Tries the same seeded inputs on every program, asking the reference about each only once."""

    def __init__(self, exercise: Exercise, run: Run, tries: int) -> None:
        self._exercise, self._run, self._tries = exercise, run, tries
        self._group = Group(
            "found", contract=exercise.reference.in_place, compare=exercise.config.compare
        )
        self._rng = Random(SEED)
        self._lock = threading.Lock()
        self._batches: list[list[tuple[Case, Observation]]] = []
        self._seeds = [
            call for case in exercise.cases if not case.orientation for call in case.calls
        ]

    def _invent(self) -> Iterator[Arguments]:
        exercise = self._exercise
        for _ in range(min(BATCH, self._tries - BATCH * len(self._batches))):
            if "generate" in exercise.hooks:
                yield tuple(exercise.hooks.call("generate", self._rng))
            else:
                with contextlib.suppress(ValueError):  # The `parse` hook has the last word.
                    yield exercise.reader.parsed(
                        variations.vary(self._rng.choice(self._seeds), self._rng)
                    )

    def _batch(self, number: int) -> list[tuple[Case, Observation]]:
        with self._lock:
            while len(self._batches) <= number:
                cases = (Case(self._group, "", (arguments,)) for arguments in self._invent())
                distinct = list({case.input: case for case in cases}.values())
                self._batches.append(shrinking.answered(self._exercise, self._run, distinct))
            return self._batches[number]

    def _smallest(
        self, job: Job, pairs: list[tuple[Case, Observation]]
    ) -> tuple[Example | None, bool]:
        """The smallest wrong answer or error, and whether the program ran out of time."""
        found = shrinking.failures(self._exercise, self._run, job, pairs)
        # Being slower than the reference, in a hurried run, is not a difference.
        certain = [example for example in found if example.result.verdict is not Verdict.TIMEOUT]
        return min(certain, key=lambda e: self._exercise.size(e.case), default=None), len(
            certain
        ) < len(found)

    def difference(self, job: Job) -> Example | None:
        slow_batches = 0
        for number in range(-(-self._tries // BATCH)):
            example, slow = self._smallest(job, self._batch(number))
            if example:
                generic = None if "parse" in self._exercise.hooks else variations.simpler
                return shrinking.shrink(self._exercise, self._run, job, example, generic)
            if (slow_batches := slow_batches + slow) == 3:
                break
        return None

    def breach_of_contract(self, job: Job) -> Example | None:
        """Another type, changed arguments, or a second call that remembers the first."""
        group = replace(self._group, contract=True)
        calls = [case.calls[0] for case, _ in self._batch(0)[:40]]
        sequences: list[tuple[Arguments, ...]] = [(call,) for call in calls] + [
            (call, call) for call in calls
        ]
        for call, other in pairwise(calls):
            sequences += [
                (call, (*call[:i], *other[i : i + 1], *call[i + 1 :])) for i in range(len(call))
            ]
        cases = [Case(group, "", sequence) for sequence in sequences]
        return self._smallest(job, shrinking.answered(self._exercise, self._run, cases))[0]
