"""Name a submission's mistake from what it answered, or name none."""

import threading
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from grader.execution import values
from grader.execution.unit import Ending, Observation, Run
from grader.exercise.exercise import Exercise
from grader.exercise.model import Arguments
from grader.judging.verdicts import Judge, Result, Verdict


@dataclass(frozen=True)
class Answer:
    """One call, as the `diagnose` hook sees it. The hook must not change what it is given."""

    arguments: Arguments
    expected: Any
    actual: Any
    answered: bool
    """False after an error, a timeout or a crash, when `actual` is None."""
    first: bool
    """Whether this was the first call since the module was loaded."""
    changed_arguments: bool


_decoded = lru_cache(maxsize=256)(values.decode)
Signature = frozenset[tuple[object, ...]]


class Diagnoser:
    """The exercise's `diagnose` hook rules on the mistakes that it knows.

    Any other mistake in the catalogue is named when the submission fails the same written cases,
    with the same answers, as that mistake and no other does.
    """

    def __init__(self, exercise: Exercise, run: Run, judge: Judge) -> None:
        self._exercise, self._run, self._judge = exercise, run, judge
        self._orientations = Counter((case.group, case.name) for case in exercise.cases)
        self._lock = threading.Lock()
        self._signatures: dict[str, Signature] | None = None
        self._known: dict[object, tuple[str, ...]] = {}

    def __call__(
        self, observations: tuple[Observation, ...], results: tuple[Result, ...]
    ) -> tuple[str, ...]:
        if not self._exercise.mistakes:
            return ()
        behaviour = results, tuple(seen.arguments for seen in observations)
        if (named := self._known.get(behaviour)) is None:
            named = self._known[behaviour] = self._diagnose(observations, results)
        return named

    def _diagnose(
        self, observations: tuple[Observation, ...], results: tuple[Result, ...]
    ) -> tuple[str, ...]:
        exercise = self._exercise
        rulings: dict[str, bool] = {}
        if "diagnose" in exercise.hooks:
            rulings = exercise.hooks.call("diagnose", self._answers(observations))
        if exercise.mistakes.keys() - rulings.keys():
            signature = self._signature(results)
            alike = [name for name, other in self._catalogue().items() if other == signature]
            if len(alike) == 1 and alike[0] not in rulings:
                return (alike[0],)
        return tuple(name for name, shown in rulings.items() if shown and name in exercise.mistakes)

    def _answers(self, observations: tuple[Observation, ...]) -> list[Answer]:
        answers = []
        for case, expected, seen in zip(
            self._exercise.cases, self._exercise.expected, observations, strict=True
        ):
            # After a timeout or a crash, there is no telling which call it was.
            if len(case.calls) > 1 and seen.ending not in (Ending.RETURNED, Ending.RAISED):
                continue
            for call, right in enumerate(expected.values[: len(seen.values) + 1]):
                answered = call < len(seen.values)
                changed = (
                    answered
                    and seen.arguments[call : call + 1] != expected.arguments[call : call + 1]
                )
                actual = _decoded(seen.values[call]) if answered else None
                answers.append(
                    Answer(case.calls[call], _decoded(right), actual, answered, not call, changed)
                )
        return answers

    def _signature(self, results: tuple[Result, ...]) -> Signature:
        """Orientations count as one case, since which of them fail is a matter of search order."""
        pairs = zip(self._exercise.cases, results, strict=True)
        failed = [(case, result) for case, result in pairs if result.verdict is not Verdict.PASSED]
        written = [(case, result) for case, result in failed if not case.generated] or failed
        return frozenset(
            (
                case.group.name,
                case.name,
                result.verdict,
                self._orientations[case.group, case.name] > 1 or result.actual,
            )
            for case, result in written
        )

    def _catalogue(self) -> dict[str, Signature]:
        with self._lock:
            if self._signatures is None:
                signatures = {}
                for name, job in self._exercise.mistake_jobs().items():
                    outcome = self._run(job)
                    if not outcome.fault:
                        signatures[name] = self._signature(self._judge(outcome.observations))
                self._signatures = signatures
            return self._signatures
