"""Find what is legal in the fixtures but probably not meant."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from grader import answering
from grader.execution.unit import Ending, Run
from grader.exercise.config import Config
from grader.exercise.document import Faults
from grader.exercise.model import Case
from grader.judging.key import AnswerKey
from grader.reports.wording import say

SLOWER_SOLUTIONS = 40
"""A right solution this many times slower than the reference should still fit the case limit."""


@dataclass(frozen=True)
class Review:
    key: AnswerKey | None
    """None when too little of the exercise could be read."""
    faults: list[str]
    warnings: list[str]


def _duplicates(key: AnswerKey) -> Iterator[str]:
    first: dict[object, Case] = {}
    for case in key.cases:
        twin = case if case.generated else first.setdefault(case.question, case)
        if twin.family != case.family and not (case.orientation and twin.orientation):
            yield (
                f"{case.place}: {case.name} is a duplicate of {twin.name} at {twin.place}. "
                "Remove one."
            )


def _slow(key: AnswerKey, run: Run) -> Iterator[str]:
    job = key.job
    seconds = job.limits.case_cpu_seconds / SLOWER_SOLUTIONS
    limits = replace(
        job.limits,
        case_cpu_seconds=seconds,
        submission_cpu_seconds=100 * job.limits.submission_cpu_seconds,
    )
    transcripts = run(replace(job, limits=limits)).transcripts
    for case, seen, expected in zip(key.cases, transcripts, key.expected, strict=False):
        if seen.ending is Ending.TIMEOUT and expected.ending is not Ending.TIMEOUT:
            yield (
                f"{case.place}: {case.name} is slow for the reference (over {seconds:g} s), "
                "so a slower right solution may run out of time. Make it smaller."
            )


def review(config: Config, run: Run) -> Review:
    key, faults, warnings = None, Faults(), []
    with faults.collect():
        key = answering.examine(config, run, faults)
        doubts = [] if faults else answering.doubts(key, run)
        doubts += key.exercise.hooks.doubts
        warnings = [*_duplicates(key), *map(say, doubts), *_slow(key, run)]
    return Review(key, faults, list(dict.fromkeys(warnings)))
