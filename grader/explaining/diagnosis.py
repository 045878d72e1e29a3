"""Name a submission's mistake from what it answered, or name none."""

import threading
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from grader.execution import values
from grader.execution.unit import Run, Transcript
from grader.exercise import jobs
from grader.exercise.model import Arguments, Check
from grader.judging.key import AnswerKey
from grader.judging.verdicts import Judge, Judgement


@dataclass(frozen=True)
class Answer:
    """One call, as the `diagnose` hook sees it."""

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

    def __init__(self, key: AnswerKey, run: Run) -> None:
        self._key, self._exercise, self._run = key, key.exercise, run
        self._orientations = Counter(case.family for case in key.cases)
        self._watched = [i for i, c in enumerate(key.cases) if Check.ARGUMENTS in c.group.checks]
        self._lock = threading.Lock()
        self._signatures: dict[str, Signature] | None = None
        self._known: dict[object, tuple[str, ...]] = {}

    def __call__(
        self, transcripts: tuple[Transcript, ...], judgements: tuple[Judgement, ...]
    ) -> tuple[str, ...]:
        if not self._exercise.mistakes:
            return ()
        arguments = (seen.arguments for i in self._watched for seen in transcripts[i].observations)
        behaviour = judgements, tuple(arguments)
        if (named := self._known.get(behaviour)) is None:
            named = self._known[behaviour] = self._diagnose(transcripts, judgements)
        return named

    def _diagnose(
        self, transcripts: tuple[Transcript, ...], judgements: tuple[Judgement, ...]
    ) -> tuple[str, ...]:
        exercise = self._exercise
        rulings: dict[str, bool] | None = {}
        if "diagnose" in exercise.hooks:
            rulings = exercise.hooks.call("diagnose", self._answers(transcripts))
        if rulings is None:  # The hook failed.
            return ()
        if exercise.mistakes.keys() - rulings.keys():
            signature = self._signature(judgements)
            alike = [name for name, other in self._catalogue().items() if other == signature]
            if len(alike) == 1 and alike[0] not in rulings:
                return (alike[0],)
        return tuple(name for name, shown in rulings.items() if shown and name in exercise.mistakes)

    def _answers(self, transcripts: tuple[Transcript, ...]) -> list[Answer]:
        answers = []
        for (case, expected), transcript in zip(self._key.answered, transcripts, strict=True):
            if not all(map(self._exercise.hooks_for, case.steps)):
                continue
            # After a timeout or a crash in one of several calls, there is no telling which it was.
            observations = transcript.observations or ((None,) if len(case.steps) == 1 else ())
            watched = Check.ARGUMENTS in case.group.checks
            calls = zip(case.calls, expected.observations, observations, strict=False)
            for index, (call, right, seen) in enumerate(calls):
                if right.error:
                    break
                actual, answered, changed = None, False, False
                if seen is not None and not seen.error:
                    actual, answered = _decoded(seen.value), True
                    changed = watched and seen.arguments != right.arguments
                wanted, first = _decoded(right.value), index == 0
                arguments = self._exercise.by_position(call)
                answers.append(Answer(arguments, wanted, actual, answered, first, changed))
        return answers

    def _signature(self, judgements: tuple[Judgement, ...]) -> Signature:
        """Orientations count as one case, since which of them fail is a matter of search order."""
        failed = [
            pair for pair in zip(self._key.cases, judgements, strict=True) if not pair[1].passed
        ]
        written = [(case, judgement) for case, judgement in failed if not case.generated] or failed
        return frozenset(
            (case.family, each.verdict, "" if self._orientations[case.family] > 1 else each.actual)
            for case, each in written
        )

    def _catalogue(self) -> dict[str, Signature]:
        with self._lock:
            if self._signatures is None:
                signatures, judge = {}, Judge(self._key)
                for name, job in jobs.of_mistakes(self._exercise, self._key.job).items():
                    outcome = self._run(job)
                    if not outcome.fault:
                        signatures[name] = self._signature(judge(outcome.transcripts))
                self._signatures = signatures
            return self._signatures
