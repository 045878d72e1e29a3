"""Add to a grade what more runs can tell about it."""

from dataclasses import replace
from functools import partial

from grader.common.errors import GraderFault
from grader.common.notes import note
from grader.explaining import shrinking, timeouts, tracing
from grader.explaining.diagnosis import Diagnoser
from grader.judging import examples
from grader.judging.grades import Grade
from grader.judging.key import AnswerKey
from grader.judging.kinds import Grading
from grader.judging.verdicts import Verdict
from grader.protocol.job import Job, Outcome, Run
from grader.protocol.kinds import Running


class Explainer:
    def __init__(self, key: AnswerKey, run: Run) -> None:
        self._key, self._run = key, run
        self._diagnose = Diagnoser(key, run)

    def __call__(self, grade: Grade, job: Job, outcome: Outcome) -> Grade:
        if not grade.failed_cases:
            return grade
        doubts = {}
        for explain in (
            partial(timeouts.explained, self._key, self._run, job),
            partial(self._shrunk, job=job),
            partial(self._named, job=job, outcome=outcome),
            partial(self._traced, job=job, outcome=outcome),
        ):
            try:
                grade = explain(grade)
            except GraderFault as fault:  # The score is settled, and does not need this step.
                doubts[str(fault)] = note(Grading.NOT_EXPLAINED, fault)
        return replace(grade, doubts=(*grade.doubts, *doubts.values()))

    def _shrunk(self, grade: Grade, job: Job) -> Grade:
        """A written case is as simple as its author could make it, and is shown as written."""
        hangs = any(each.verdict is Verdict.TIMEOUT for each in grade.judgements)
        if hangs:
            return grade
        shrink = partial(shrinking.shrink, self._key.exercise, self._run, job)
        smaller = (shrink(each) if each.case.generated else each for each in grade.examples)
        return replace(grade, examples=tuple(smaller))

    def _traced(self, grade: Grade, job: Job, outcome: Outcome) -> Grade:
        if any(each.kind is Running.STUCK_STATEMENT for each in outcome.loading.notes):
            return grade  # Another run would wait for that statement again.
        return replace(grade, examples=tracing.traced(self._run, job, grade.examples))

    def _named(self, grade: Grade, job: Job, outcome: Outcome) -> Grade:
        named, shown = self._diagnose(job, outcome.transcripts, grade.judgements), grade.examples
        for mistake, witness in named.items():
            if witness:
                shown = examples.with_witness(self._key, shown, replace(witness, mistake=mistake))
        return replace(grade, mistakes=tuple(named), examples=shown)
