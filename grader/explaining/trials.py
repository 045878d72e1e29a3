"""Run made-up cases, on the reference and then on a submission."""

from collections.abc import Sequence

from grader.exercise import jobs
from grader.exercise.exercise import Exercise
from grader.exercise.model import Case
from grader.judging.comparing.written_files import without_unchanged
from grader.judging.grades import Example
from grader.judging.key import Answered
from grader.judging.objections import objection
from grader.judging.verdicts import Judge
from grader.protocol.job import Job, Run


def answered(exercise: Exercise, run: Run, cases: Sequence[Case]) -> list[Answered]:
    """Run the reference on the cases, and pair each that it answers with its answer."""
    if not cases:
        return []
    transcripts = run(jobs.hurried(jobs.of_reference(exercise, cases))).transcripts
    pairs = zip(cases, transcripts, strict=False)
    return [
        (case, without_unchanged(case, seen, exercise.config.files))
        for case, seen in pairs
        if not objection(exercise.reference, case, seen)
    ]


def results(run: Run, job: Job, judge: Judge) -> list[Example]:
    """How the job's files do on each of the judge's cases, passed or not."""
    if not (pairs := judge.answered):
        return []
    transcripts = run(jobs.hurried(jobs.on_cases(job, [case for case, _ in pairs]))).transcripts
    judged = zip(pairs, transcripts, judge(transcripts), strict=False)
    return [Example(*pair, seen, judgement) for pair, seen, judgement in judged]


def failures(run: Run, job: Job, pairs: Sequence[Answered]) -> list[Example]:
    """The cases that the job's files fail."""
    return [each for each in results(run, job, Judge(pairs)) if not each.judgement.passed]
