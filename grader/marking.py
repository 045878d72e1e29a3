"""The three stages that one submission goes through by itself: run, judge, explain.

They are done a student at a time, because a whole class's outcomes would not fit in memory.
"""

from collections.abc import Mapping
from dataclasses import replace

from grader.errors import GraderFault
from grader.execution import locating
from grader.execution.unit import Run
from grader.exercise import jobs
from grader.explaining.explainer import Explainer
from grader.explaining.mending.mender import Mender
from grader.intake.submission import Submission, without_note_on
from grader.judging import assessment
from grader.judging.grades import Grade
from grader.judging.key import AnswerKey


class Marker:
    def __init__(self, key: AnswerKey, run: Run, mend: Mender | None = None) -> None:
        run = locating.with_cells(run)
        self._key, self._run, self._mend = key, run, mend
        self._judge = assessment.Assessor(key)
        self._explain = Explainer(key, run)

    def mark(
        self,
        submission: Submission,
        chosen_file: str = "",
        renamed: Mapping[str, str] | None = None,
    ) -> Grade:
        if submission.handin.held:
            return assessment.held_back(submission)
        if submission.problems:
            return assessment.unreadable(submission)
        submission = without_note_on(submission, self._key.job.given)
        job = jobs.of_files(self._key.job, submission.files, chosen_file)
        job = replace(job, renamed=renamed or {})
        try:
            outcome = self._run(job)
            grade = self._judge(submission, outcome)
        except GraderFault as fault:
            return assessment.not_graded(submission, fault)
        if grade.submission.handin.held:
            return grade
        job = replace(job, traits=False)
        grade = self._explain(grade, job, outcome)
        return self._mend(grade, job) if self._mend else grade
