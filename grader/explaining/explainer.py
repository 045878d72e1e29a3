"""Add to a grade what more runs can tell about it."""

from dataclasses import replace

from grader.errors import InputError
from grader.execution.unit import Job, Outcome, Run
from grader.explaining import shrinking
from grader.explaining.diagnosis import Diagnoser
from grader.judging.grades import Grade
from grader.judging.key import AnswerKey
from grader.judging.kinds import Grading
from grader.judging.verdicts import Verdict
from grader.notes import note
from grader.text import shorten


class Explainer:
    def __init__(self, key: AnswerKey, run: Run) -> None:
        self._key, self._run = key, run
        self._diagnose = Diagnoser(key, run)

    def __call__(self, grade: Grade, job: Job, outcome: Outcome) -> Grade:
        if not grade.failed_cases:
            return grade
        return self._named(self._shrunk(grade, job), outcome)

    def _shrunk(self, grade: Grade, job: Job) -> Grade:
        """A written case is as simple as its author could make it, and is shown as written."""
        hangs = any(each.verdict is Verdict.TIMEOUT for each in grade.judgements)
        if not grade.example or not grade.example.case.generated or hangs:
            return grade
        smaller = shrinking.shrink(self._key.exercise, self._run, job, grade.example)
        return replace(grade, examples=(smaller, *grade.examples[1:]))

    def _named(self, grade: Grade, outcome: Outcome) -> Grade:
        try:
            return replace(grade, mistakes=self._diagnose(outcome.transcripts, grade.judgements))
        except InputError as error:  # The hook met an answer that its author did not foresee.
            failure = note(Grading.HOOK_FAILED, shorten(str(error), 300))
            return replace(grade, teacher_notes=(*grade.teacher_notes, failure))
