"""Make a failing case simpler, for as long as the submission keeps failing it in the same way."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from grader.execution.unit import Ending, Job, Observation, Run
from grader.exercise.exercise import Exercise
from grader.exercise.model import Arguments, Case
from grader.judging.grades import Example
from grader.judging.verdicts import Verdict, by_truth, judge

MOST_ROUNDS = 30
MOST_TRIES = 1500
TRIES_PER_ROUND = 100


def hurried(job: Job) -> Job:
    """For extra runs, which must not cost as much again as the grading did."""
    limits = job.limits
    return replace(
        job,
        limits=replace(
            limits,
            case_cpu_seconds=limits.case_cpu_seconds / 4,
            submission_cpu_seconds=limits.submission_cpu_seconds / 8,
            free_cpu_seconds=limits.free_cpu_seconds / 8,
            submission_wait_seconds=limits.submission_wait_seconds / 8,
        ),
    )


def answered(exercise: Exercise, run: Run, cases: Sequence[Case]) -> list[tuple[Case, Observation]]:
    """Those of some made-up cases that the reference answers, with its answers."""
    observations = run(hurried(exercise.reference_job(cases))).observations
    pairs = zip(cases, observations, strict=False)
    return [(case, seen) for case, seen in pairs if not exercise.objection(case, seen)]


def failures(
    exercise: Exercise, run: Run, job: Job, pairs: Sequence[tuple[Case, Observation]]
) -> list[Example]:
    """The cases that the job's files fail."""
    job = hurried(replace(job, inputs=tuple(case.input for case, _ in pairs), hidden=0))
    found = []
    for (case, expected), seen in zip(pairs, run(job).observations, strict=False):
        result = judge(case, expected, seen, by_truth(exercise, case, expected))
        if result.verdict is not Verdict.PASSED:
            found.append(Example(case, expected, seen, result))
    return found


def _kind(exercise: Exercise, example: Example) -> object:
    answer = example.expected.values if exercise.yes_or_no else None
    return example.result.verdict, example.seen.error_types, answer


def shrink(
    exercise: Exercise,
    run: Run,
    job: Job,
    example: Example,
    simpler: Callable[..., Iterable[Arguments]] | None = None,
) -> Example:
    """`simpler` offers candidates when the exercise has no `shrink` hook."""
    if "shrink" in exercise.hooks:
        simpler = partial(exercise.hooks.call, "shrink")
    if simpler is None or len(example.case.calls) > 1:
        return example
    if example.seen.ending not in (Ending.RETURNED, Ending.RAISED):
        return example
    tried: set[str] = set()
    for _ in range(MOST_ROUNDS):
        size = exercise.size(example.case)
        candidates: list[Case] = []
        for arguments in simpler(*example.case.calls[0]):
            case = replace(example.case, calls=(tuple(arguments),))
            room = len(candidates) < TRIES_PER_ROUND and len(tried) < MOST_TRIES
            if room and case.input not in tried and exercise.size(case) < size:
                tried.add(case.input)
                candidates.append(case)
        found = (
            failures(exercise, run, job, answered(exercise, run, candidates)) if candidates else []
        )
        alike = [each for each in found if _kind(exercise, each) == _kind(exercise, example)]
        if alike:
            example = min(alike, key=lambda each: exercise.size(each.case))
        if not alike or any(each.result.verdict is Verdict.TIMEOUT for each in found):
            break
    return example
