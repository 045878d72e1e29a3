"""Name a submission's mistake from what it answered, or name none."""

import pickle
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from grader.exercise import jobs, spelling
from grader.exercise.hooks.hook_results import copied
from grader.exercise.model import Case, Check
from grader.explaining.memo import Memo
from grader.explaining.probing import MistakeComparer, Prober
from grader.judging.grades import Example
from grader.judging.key import Answered, AnswerKey
from grader.judging.verdicts import Judge, Judgement, Verdict
from grader.protocol import values
from grader.protocol.job import Job, Run, Transcript
from grader.protocol.steps import Arguments


@dataclass(frozen=True)
class Answer:
    """One call, as the `diagnose` hook sees it. The hook may change it, so it holds only copies."""

    arguments: Arguments
    expected: Any
    actual: Any
    answered: bool
    """False after an error, a timeout or a crash, when `actual` is None."""
    first: bool
    """Whether this was the first call since the module was loaded."""
    changed_arguments: bool


_decoded = lru_cache(maxsize=256)(values.decode)
Ran = tuple[Answered, Transcript]
Signature = frozenset[tuple[object, ...]]


def _value(encoded: str) -> Any:
    value = _decoded(encoded)
    return value if isinstance(value, int | float | str) else copied(value)


class Diagnoser:
    """Suspects a mistake from the exercise's cases, and then tests it on further inputs.

    The exercise's `diagnose` hook rules on the mistakes that it knows, and has to rule the same way
    once it has the answers to the `probes` too. Any other mistake in the catalogue is suspected
    when the submission fails the same written cases, with the same answers, as that mistake and no
    other does. The two then have to answer made-up inputs alike.
    """

    def __init__(self, key: AnswerKey, run: Run) -> None:
        self._key, self._exercise, self._run = key, key.exercise, run
        self._orientations = Counter(case.family for case in key.cases)
        self._watched = [i for i, c in enumerate(key.cases) if Check.ARGUMENTS in c.group.checks]
        self._probe, self._comparer = Prober(key, run), MistakeComparer(key, run)
        self._pickled = lru_cache(maxsize=4096)(self._pickled_arguments)
        self._judged = Memo[tuple[Judgement, ...]]()
        self._signatures = Memo[Signature]()
        self._known: dict[object, dict[str, bool] | None] = {}

    def __call__(
        self, job: Job, transcripts: tuple[Transcript, ...], judgements: tuple[Judgement, ...]
    ) -> dict[str, Example | None]:
        """The mistakes named, each with a case that shows it, if one may be shown."""
        if not self._exercise.mistakes:
            return {}
        rulings = self._rulings(transcripts, judgements, [])
        if rulings is None:  # The hook failed.
            return {}
        named: dict[str, Example | None]
        if twin := self._twin(job, judgements, rulings):
            named = {twin: None}
        else:
            suspects = tuple(n for n in rulings if rulings[n] and n in self._exercise.mistakes)
            probed = self._probe(job, suspects)
            if not probed.witnesses:
                return {}
            upheld = self._rulings(transcripts, judgements, probed.tried) or {}
            named = {name: each for name, each in probed.witnesses.items() if upheld.get(name)}
        return {
            name: witness or self._failed_alike(name, transcripts, judgements)
            for name, witness in named.items()
        }

    def _rulings(
        self,
        transcripts: tuple[Transcript, ...],
        judgements: tuple[Judgement, ...],
        probes: list[Example],
    ) -> dict[str, bool] | None:
        """Ask the `diagnose` hook which mistakes the answers show. None if the hook fails."""
        if "diagnose" not in self._exercise.hooks:
            return {}
        arguments = (seen.arguments for i in self._watched for seen in transcripts[i].observations)
        behaviour = judgements, tuple(arguments), tuple(each.judgement for each in probes)
        if behaviour not in self._known:
            ran = [*zip(self._key.answered, transcripts, strict=True)]
            ran += [((each.case, each.expected), each.seen) for each in probes]
            self._known[behaviour] = self._exercise.hooks.call("diagnose", self._answers(ran))
        return self._known[behaviour]

    def _twin(self, job: Job, judgements: tuple[Judgement, ...], rulings: dict[str, bool]) -> str:
        """The mistake, unknown to the hook, that the submission cannot be told from."""
        mistakes = self._exercise.mistakes
        if not mistakes.keys() - rulings.keys():
            return ""
        signature = self._signature(judgements)
        alike = [name for name in mistakes if self._signature_of(name) == signature]
        if len(alike) != 1 or alike[0] in rulings:
            return ""
        failed = [case for case, _ in self._failed(self._judgements(alike[0]))]
        return alike[0] if self._comparer.agrees(job, alike[0], failed) else ""

    def _failed_alike(
        self, mistake: str, transcripts: tuple[Transcript, ...], judgements: tuple[Judgement, ...]
    ) -> Example | None:
        """The smallest visible case that went wrong as it does for the catalogue's solution.

        A telling symptom, such as changed arguments, counts on whichever case it appears.
        """
        known = dict(self._failed(self._judgements(mistake)))
        wrong = (each for each in known.values() if each.verdict is Verdict.WRONG_ANSWER)
        telling = {_symptom(each) for each in wrong if each.reason}
        found = []
        for (case, expected), seen, judgement in zip(
            self._key.answered, transcripts, judgements, strict=True
        ):
            if judgement.passed or case.group.hidden:
                continue
            symptom = _symptom(judgement)
            if symptom in telling or (case in known and _symptom(known[case]) == symptom):
                found.append(Example(case, expected, seen, judgement))
        written = [each for each in found if not each.case.generated] or found
        return min(written, key=lambda e: spelling.size(self._exercise, e.case), default=None)

    def _pickled_arguments(self, case: Case) -> bytes:
        """Pickle each call's arguments, to copy them quickly. Empty if the hook is not for them."""
        if not all(map(self._exercise.hooks_for, case.steps)):
            return b""
        return pickle.dumps([self._exercise.by_position(call) for call in case.calls])

    def _answers(self, ran: Iterable[Ran]) -> list[Answer]:
        answers = []
        for (case, expected), transcript in ran:
            if not (pickled := self._pickled(case)):
                continue
            # After a timeout or a crash in one of several calls, there is no telling which it was.
            observations = transcript.observations or ((None,) if len(case.steps) == 1 else ())
            watched = Check.ARGUMENTS in case.group.checks
            calls = zip(pickle.loads(pickled), expected.observations, observations, strict=False)
            for index, (arguments, right, seen) in enumerate(calls):
                if right.error:
                    break
                actual, answered, changed = None, False, False
                if seen is not None and not seen.error:
                    actual, answered = _value(seen.value), True
                    changed = watched and seen.arguments != right.arguments
                wanted, first = _value(right.value), index == 0
                answers.append(Answer(arguments, wanted, actual, answered, first, changed))
        return answers

    def _failed(self, judgements: tuple[Judgement, ...]) -> list[tuple[Case, Judgement]]:
        return [p for p in zip(self._key.cases, judgements, strict=False) if not p[1].passed]

    def _signature(self, judgements: tuple[Judgement, ...]) -> Signature:
        """The failed cases and their answers, by which mistakes are told apart.

        Orientations count as one case, since which of them fail is a matter of search order.
        """
        failed = self._failed(judgements)
        written = [(case, judgement) for case, judgement in failed if not case.generated] or failed
        return frozenset(
            (case.family, each.verdict, "" if self._orientations[case.family] > 1 else each.actual)
            for case, each in written
        )

    def _signature_of(self, mistake: str) -> Signature:
        return self._signatures.get(mistake, lambda: self._signature(self._judgements(mistake)))

    def _judgements(self, mistake: str) -> tuple[Judgement, ...]:
        """How the catalogue's solution does on the exercise's cases."""

        def judged() -> tuple[Judgement, ...]:
            outcome = self._run(jobs.of_mistakes(self._exercise, self._key.job)[mistake])
            return Judge(self._key)(outcome.transcripts)

        return self._judged.get(mistake, judged)


def _symptom(judgement: Judgement) -> object:
    """What went wrong, without the values and lines that differ from one solution to the next."""
    reason = judgement.reason
    cause = reason.cause if reason else None
    return judgement.verdict, reason and reason.kind, cause and cause.kind, judgement.step > 0
