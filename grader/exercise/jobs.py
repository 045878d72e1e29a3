"""Describe the job of running some files on some cases. Running it is for `runner/`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from grader.common import decoding, text
from grader.common.files import read_bytes
from grader.exercise.exercise import Exercise
from grader.exercise.model import Case
from grader.protocol.job import Job


def on_cases(job: Job, cases: Sequence[Case]) -> Job:
    """Make a job of the same files on other cases. Any hidden ones must come last."""
    hidden = sum(case.group.hidden for case in cases)
    inputs, rules = tuple(case.input for case in cases), tuple(case.rules for case in cases)
    return replace(job, inputs=inputs, hidden=hidden, rules=rules if any(rules) else ())


def of_files(job: Job, files: Mapping[str, bytes], chosen_file: str = "") -> Job:
    """Make a job of other files on the same cases."""
    return replace(job, files=files, chosen_file=chosen_file)


def of_reference(exercise: Exercise, cases: Sequence[Case]) -> Job:
    """Make the job that runs the reference on these cases, under a submission's limits."""
    config, solution = exercise.config, exercise.reference
    names = dict.fromkeys(name for case in cases for step in case.steps for name in step.names)
    packages = config.packages
    if any(case.test for case in cases):
        packages = tuple(sorted({*packages, "pytest"}))
    starter = decoding.utf8_source(read_bytes(config.starter)) if config.starter else b""
    given = {
        name: decoding.utf8_source(data) if name.endswith(".py") else data
        for name, data in config.files.items()
    }
    job = Job(
        solution.files,
        tuple(names),
        config.file_name,
        (),
        config.limits,
        packages,
        solution.path.name,
        starter=text.decode(starter),
        program=any(case.is_program for case in cases),
        given=given,
    )
    return on_cases(job, cases)


def of_mistakes(exercise: Exercise, job: Job) -> dict[str, Job]:
    """Make a job for each known mistake, on this job's cases."""
    return {
        name: of_files(job, mistake.files, mistake.path.name)
        for name, mistake in exercise.mistakes.items()
    }


def hurried(job: Job) -> Job:
    """The job with tighter limits, so that extra runs do not cost as much as the grading."""
    limits = job.limits
    return replace(
        job,
        traits=False,
        limits=replace(
            limits,
            case_cpu_seconds=limits.case_cpu_seconds / 4,
            submission_cpu_seconds=limits.submission_cpu_seconds / 8,
            free_cpu_seconds=limits.free_cpu_seconds / 8,
            submission_wait_seconds=limits.submission_wait_seconds / 8,
        ),
    )
