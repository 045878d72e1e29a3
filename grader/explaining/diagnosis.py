"""Name a submission's mistake from what it answered, or name none."""

import pickle
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from grader.exercise import jobs, spelling
from grader.exercise.hooks.hook_results import copied
from grader.exercise.model import Case, Check
from grader.explaining.memo import Memo
from grader.explaining.probing import MistakeComparer, Prober, Witnesses
from grader.judging.grades import Example, Grade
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


def _value(encoded: str) -> Any:
    value = _decoded(encoded)
    return value if isinstance(value, int | float | str) else copied(value)


class _Failures:
    """The cases that a solution fails, and the signature by which mistakes are told apart."""

    def __init__(self, key: AnswerKey, judgements: tuple[Judgement, ...]) -> None:
        judged = zip(key.cases, judgements, strict=False)
        self.cases = {case: each for case, each in judged if not each.passed}
        written = [pair for pair in self.cases.items() if not pair[0].generated]
        # Orientations count as one case, since which of them fail is a matter of search order.
        self.signature = {
            (case.family, each.verdict, "" if key.orientations[case.family] > 1 else each.actual)
            for case, each in written or self.cases.items()
        }


class Diagnoser:
    """Suspects a mistake from the exercise's cases, and then tests it on further inputs.

    The exercise's `diagnose` hook rules on the mistakes that it knows, and has to rule the same way
    once it has the answers to the `probes` too. Any other mistake in the catalogue is suspected
    when the submission fails the same written cases, with the same answers, as that mistake and no
    other does. The two then have to answer made-up inputs alike.
    """

    def __init__(self, key: AnswerKey, run: Run) -> None:
        self._key, self._exercise, self._run = key, key.exercise, run
        self._watched = [i for i, c in enumerate(key.cases) if Check.ARGUMENTS in c.group.checks]
        self._probe, self._comparer = Prober(key, run), MistakeComparer(key, run)
        self._pickled = lru_cache(maxsize=4096)(self._pickled_arguments)
        self._catalogue = Memo[_Failures]()
        self._known: dict[object, dict[str, bool] | None] = {}

    def __call__(self, job: Job, grade: Grade, transcripts: tuple[Transcript, ...]) -> Witnesses:
        """Name the submission's mistakes. If the hook fails, none is named."""
        mistakes = self._exercise.mistakes
        if not mistakes or (rulings := self._rulings(grade, transcripts, [])) is None:
            return {}
        if twin := self._twin(job, grade, rulings):
            return {twin: self._failed_alike(twin, grade, transcripts)}
        suspects = tuple(name for name in rulings if rulings[name] and name in mistakes)
        tried, witnesses = self._probe(job, suspects)
        upheld = self._rulings(grade, transcripts, tried) if witnesses else None
        return {
            name: witness or self._failed_alike(name, grade, transcripts)
            for name, witness in witnesses.items()
            if upheld and upheld.get(name)
        }

    def _rulings(
        self, grade: Grade, transcripts: tuple[Transcript, ...], probes: list[Example]
    ) -> dict[str, bool] | None:
        """Ask the `diagnose` hook which mistakes the answers show. None if the hook fails."""
        if "diagnose" not in self._exercise.hooks:
            return {}
        arguments = (seen.arguments for i in self._watched for seen in transcripts[i].observations)
        behaviour = grade.judgements, tuple(arguments), tuple(each.judgement for each in probes)
        if behaviour not in self._known:
            ran = [*zip(self._key.answered, transcripts, strict=True)]
            ran += [((each.case, each.expected), each.seen) for each in probes]
            self._known[behaviour] = self._exercise.hooks.call("diagnose", self._answers(ran))
        return self._known[behaviour]

    def _twin(self, job: Job, grade: Grade, rulings: dict[str, bool]) -> str:
        """The mistake, unknown to the hook, that the submission cannot be told from."""
        mistakes = self._exercise.mistakes
        if not mistakes.keys() - rulings.keys():
            return ""
        signature = _Failures(self._key, grade.judgements).signature
        alike = [name for name in mistakes if self._failures(name).signature == signature]
        if len(alike) != 1 or (name := alike[0]) in rulings:
            return ""
        return name if self._comparer.agrees(job, name, self._failures(name).cases) else ""

    def _failed_alike(
        self, mistake: str, grade: Grade, transcripts: tuple[Transcript, ...]
    ) -> Example | None:
        """The smallest visible case that went wrong as it does for the catalogue's solution.

        A telling symptom, such as changed arguments, counts on whichever case it appears.
        """
        known = self._failures(mistake).cases
        wrong = (each for each in known.values() if each.verdict is Verdict.WRONG_ANSWER)
        telling = {_symptom(each) for each in wrong if each.reason}
        found = []
        for index in grade.failed_cases:
            (case, expected), judgement = self._key.answered[index], grade.judgements[index]
            symptom = _symptom(judgement)
            is_alike = symptom in telling or (case in known and _symptom(known[case]) == symptom)
            if is_alike and not case.group.hidden:
                found.append(Example(case, expected, transcripts[index], judgement))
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

    def _failures(self, mistake: str) -> _Failures:
        """How the catalogue's solution does on the exercise's cases."""

        def judged() -> _Failures:
            outcome = self._run(jobs.of_mistakes(self._exercise, self._key.job)[mistake])
            return _Failures(self._key, Judge(self._key.answered)(outcome.transcripts))

        return self._catalogue.get(mistake, judged)


def _symptom(judgement: Judgement) -> object:
    """What went wrong, without the values and lines that differ from one solution to the next."""
    reason = judgement.reason
    cause = reason.cause if reason else None
    return judgement.verdict, reason and reason.kind, cause and cause.kind, judgement.step > 0
