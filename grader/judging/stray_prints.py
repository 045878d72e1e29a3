"""Find the cases that fail only because something was printed where the reference is silent."""

from dataclasses import replace

from grader.exercise.model import Case, Check
from grader.judging.verdicts import Judgement, Verdict, judge
from grader.protocol.job import Transcript


def forgiven(case: Case, expected: Transcript, seen: Transcript, judgement: Judgement) -> Judgement:
    """Judge again without the stray prints. Return that judgement only if it is a pass."""
    checks_both = {Check.VALUE, Check.OUTPUT} <= case.group.checks
    if judgement.verdict is not Verdict.WRONG_ANSWER or case.is_program or not checks_both:
        return judgement
    quiet = tuple(
        given if wanted.printed else replace(given, printed="")
        for wanted, given in zip(expected.observations, seen.observations, strict=False)
    )
    again = judge(case, expected, replace(seen, observations=quiet))
    return again if again.passed else judgement
