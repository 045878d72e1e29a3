"""Make a failing case simpler, for as long as the submission keeps failing it in the same way."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from grader.exercise import spelling
from grader.exercise.exercise import Exercise
from grader.exercise.model import Case
from grader.explaining import trials
from grader.judging.checks import only_booleans
from grader.judging.grades import Example
from grader.judging.verdicts import Verdict
from grader.protocol.job import Ending, Job, Run
from grader.protocol.steps import Arguments

MOST_ROUNDS = 30
MOST_TRIES = 1500
TRIES_PER_ROUND = 100


def _way_of_failing(example: Example) -> object:
    """What a smaller case must share with the example.

    A missed yes and a claimed no are different failures, as are two types of exception.
    """
    expected = example.expected.observations
    right = [seen.value for seen in expected] if only_booleans(expected) else None
    errors = [seen.error_types for seen in example.seen.observations]
    return example.judgement.verdict, errors, right


def shrink(
    exercise: Exercise,
    run: Run,
    job: Job,
    example: Example,
    simpler: Callable[..., Iterable[Arguments]] | None = None,
    is_fair: Callable[[Case], bool] = lambda case: True,
) -> Example:
    """Find the smallest case that the submission fails in the same way.

    `simpler` offers candidates when the exercise has no `shrink` hook.
    """
    if "shrink" in exercise.hooks and exercise.hooks_for(example.case.steps[0]):
        simpler = partial(exercise.hooks.call, "shrink")
    if simpler is None or len(example.case.calls) != 1:
        return example
    if example.seen.ending not in (Ending.RETURNED, Ending.RAISED):
        return example
    size = partial(spelling.size, exercise)
    tried: set[str] = set()
    for _ in range(MOST_ROUNDS):
        (call,), to_beat = example.case.calls, size(example.case)
        candidates: list[Case] = []
        for arguments in simpler(*exercise.by_position(call)):
            if len(candidates) == TRIES_PER_ROUND or len(tried) == MOST_TRIES:
                break
            case = replace(example.case, steps=(exercise.with_arguments(call, arguments),))
            if case.input not in tried and size(case) < to_beat and is_fair(case):
                tried.add(case.input)
                candidates.append(case)
        if not candidates:
            break
        found = trials.failures(run, job, trials.answered(exercise, run, candidates))
        alike = [each for each in found if _way_of_failing(each) == _way_of_failing(example)]
        if alike:
            example = min(alike, key=lambda each: size(each.case))
        if not alike or any(each.judgement.verdict is Verdict.TIMEOUT for each in found):
            break
    return example
