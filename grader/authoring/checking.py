"""Find what is legal in the fixtures but probably not meant."""

from collections.abc import Iterator
from dataclasses import replace

from grader.execution.unit import Ending, Run
from grader.exercise.exercise import Exercise
from grader.exercise.model import Case
from grader.judging import verdicts

SLOWER_SOLUTIONS = 40
"""A right solution this many times slower than the reference should still fit the case limit."""


def _duplicates(exercise: Exercise) -> Iterator[str]:
    first: dict[str, Case] = {}
    for case in exercise.cases:
        twin = case if case.generated else first.setdefault(case.input, case)
        if (twin.group, twin.name) != (case.group, case.name) and not (
            case.orientation and twin.orientation
        ):
            yield (
                f"{case.place}: {case.name} is a duplicate of {twin.name} at {twin.place}. "
                "Remove one."
            )


def _all_alike(exercise: Exercise) -> Iterator[str]:
    for group, span in exercise.groups.items():
        answers = {
            (
                exercise.expected[index].values,
                exercise.expected[index].arguments * exercise.reference.in_place,
                exercise.expected[index].error_types,
            )
            for index in span
        }
        if len(answers) == 1 and (len(span) > 1 or exercise.yes_or_no):
            answer = verdicts.show(exercise.expected[span[0]])
            yield (
                f"{exercise.cases[span[0]].place}: "
                f"the answers in `{group.name}` are all alike ({answer}), "
                "so always giving that one passes the group. Add a case with another answer."
            )


def _slow(exercise: Exercise, run: Run) -> Iterator[str]:
    job = exercise.reference_job()
    seconds = job.limits.case_cpu_seconds / SLOWER_SOLUTIONS
    limits = replace(
        job.limits,
        case_cpu_seconds=seconds,
        submission_cpu_seconds=100 * job.limits.submission_cpu_seconds,
    )
    observations = run(replace(job, limits=limits)).observations
    for case, seen, expected in zip(exercise.cases, observations, exercise.expected, strict=False):
        if seen.ending is Ending.TIMEOUT and expected.ending is not Ending.TIMEOUT:
            yield (
                f"{case.place}: {case.name} is slow for the reference (over {seconds:g} s), "
                "so a slower right solution may run out of time. Make it smaller."
            )


def warnings(exercise: Exercise, run: Run) -> list[str]:
    return list(
        dict.fromkeys([*_duplicates(exercise), *_all_alike(exercise), *_slow(exercise, run)])
    )
