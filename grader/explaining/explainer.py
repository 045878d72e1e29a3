"""Add to a grade what more runs can tell about it."""

from collections.abc import Callable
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
        steps: list[Callable[[Job, Grade], Grade]]
        steps = [partial(timeouts.explained, self._key, self._run)]
        if self._investigator:
            steps += [self._investigator.shrink, partial(self._investigator.name_mistakes, outcome)]
        # Another run would wait for a stuck statement again.
        if not any(each.kind is Running.STUCK_STATEMENT for each in outcome.loading.notes):
            steps.append(partial(tracing.traced, self._run))
        for explain in steps:
            try:
                grade = explain(job, grade)
            except GraderFault as fault:  # The score is settled, and does not need this step.
                if (doubt := note(Grading.NOT_EXPLAINED, fault)) not in grade.doubts:
                    grade = grade.plus(doubts=[doubt])
        return grade
