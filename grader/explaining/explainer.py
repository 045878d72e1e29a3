"""Add to a grade what more runs can tell about it."""

from dataclasses import replace
from functools import partial

from grader.common.errors import GraderFault
from grader.common.notes import note
from grader.explaining import timeouts, tracing
from grader.explaining.investigator import Investigator
from grader.judging.grades import Grade
from grader.judging.key import AnswerKey
from grader.judging.kinds import Grading
from grader.protocol.job import Job, Outcome, Run
from grader.protocol.kinds import Running


class Explainer:
    def __init__(self, key: AnswerKey, run: Run, investigator: Investigator | None) -> None:
        self._key, self._run, self._investigator = key, run, investigator

    def __call__(self, grade: Grade, job: Job, outcome: Outcome) -> Grade:
        if not grade.failed_cases:
            return grade
        doubts = {}
        steps = [partial(timeouts.explained, self._key, self._run, job)]
        if self._investigator:
            steps.append(partial(self._investigator.shrink, job=job))
            steps.append(partial(self._investigator.name_mistakes, job=job, outcome=outcome))
        steps.append(partial(self._traced, job=job, outcome=outcome))
        for explain in steps:
            try:
                grade = explain(grade)
            except GraderFault as fault:  # The score is settled, and does not need this step.
                doubts[str(fault)] = note(Grading.NOT_EXPLAINED, fault)
        return replace(grade, doubts=(*grade.doubts, *doubts.values()))

    def _traced(self, grade: Grade, job: Job, outcome: Outcome) -> Grade:
        if any(each.kind is Running.STUCK_STATEMENT for each in outcome.loading.notes):
            return grade  # Another run would wait for that statement again.
        return replace(grade, examples=tracing.traced(self._run, job, grade.examples))
