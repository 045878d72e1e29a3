"""The three stages that one submission goes through by itself: run, judge, explain.

They are done a student at a time, because a whole class's outcomes would not fit in memory.
"""

from collections.abc import Mapping
from dataclasses import replace

from grader.common.errors import GraderFault
from grader.common.notes import note
from grader.explaining.explainer import Explainer
from grader.explaining.investigator import Investigator
from grader.explaining.repair.mender import Mender
from grader.intake.kinds import Intake
from grader.intake.submission import Submission
from grader.judging import assessment
from grader.judging.grades import Grade
from grader.judging.key import AnswerKey
from grader.protocol.job import Run
from grader.protocol.placing import teachers_file
from grader.runner import locating


class Marker:
    """Grades one submission at a time. A students' kit has no investigator and no mender."""

    def __init__(
        self,
        key: AnswerKey,
        run: Run,
        investigator: type[Investigator] | None = None,
        mend: Mender | None = None,
    ) -> None:
        run = locating.with_cells(run)
        self._key, self._run, self._mend = key, run, mend
        self._judge = assessment.Assessor(key)
        self._explain = Explainer(key, run, investigator(key, run) if investigator else None)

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
        job = replace(self._key.job_of(submission), chosen_file=chosen_file, renamed=renamed or {})
        try:
            outcome = self._run(job)
            grade = self._judge(submission, outcome)
        except GraderFault as fault:
            return assessment.not_graded(submission, fault)
        if grade.submission.handin.held:
            return grade
        if others := [name for name in job.data if not teachers_file(name, job.given)]:
            notes = (*grade.teacher_notes, note(Intake.NOT_PYTHON, *others))
            grade = replace(grade, teacher_notes=notes)
        job = replace(job, traits=False)
        grade = self._explain(grade, job, outcome)
        return self._mend(grade, job) if self._mend else grade
