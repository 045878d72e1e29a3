"""Find where the cases may give wrong grades: too easy to pass, or wrong themselves."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from grader.common.errors import GraderFault
from grader.common.notes import Note, note
from grader.exercise.model import Case, Check, Group
from grader.judging import verdicts
from grader.judging.comparing.comparison import same
from grader.judging.grades import Grade
from grader.judging.key import Answered, AnswerKey
from grader.judging.kinds import Weakness
from grader.protocol import values
from grader.protocol.job import Ending, Observation, Outcome, Transcript
from grader.protocol.steps import Step

# What an unfinished function returns.
_IDLE_ANSWERS: tuple[object, ...] = (None, False, True, 0, "", [], {}, ())
# Cases are suspect when this many students, and this share of those who pass the rest, fail them.
FEWEST_STUDENTS = 3
NEARLY_EVERYONE = 0.75
MOST_SUSPECT_CASES = 3


def _would_pass(answered: Sequence[Answered], answer: Callable[[Step], Observation]) -> bool:
    """Whether code that gives this answer at each step passes all these cases."""
    for case, expected in answered:
        seen = Transcript(Ending.RETURNED, tuple(map(answer, case.steps)))
        try:
            if not verdicts.judge(case, expected, seen).passed:
                return False
        except GraderFault:  # The `accept` hook was not written for such an answer.
            return False
    return True


def _always(seen: Observation) -> Callable[[Step], Observation]:
    return lambda step: seen


def _its_argument(step: Step) -> Observation:
    return Observation(values.encode(step.given[0] if step.given else None))


def _passing_constant(answered: Sequence[Answered], only_group: bool) -> Observation | None:
    """Find one answer that passes all these cases.

    A constant passes any lone case, so there only an unfinished function's answer counts.
    """
    candidates = [Observation(values.encode(answer)) for answer in _IDLE_ANSWERS]
    if len(answered) > 1 or only_group:
        firsts = [seen for _, expected in answered for seen in expected.observations[:1]]
        # Under `contains`, the longest output may hold all the others: "not prime" has "prime".
        candidates[:0] = firsts[0], max(firsts, key=lambda seen: len(seen.printed))
    return next((seen for seen in candidates if _would_pass(answered, _always(seen))), None)


def _results(answered: Sequence[Answered]) -> Iterator[tuple[Step, object]]:
    """Each step, with each value that the reference returned or left in its arguments."""
    for case, expected in answered:
        for step, seen in zip(case.steps, expected.observations, strict=False):
            if seen.value:
                yield step, values.decode(seen.value)
            if seen.arguments:
                yield from ((step, each) for each in values.decode(seen.arguments))


def _lost_in_tolerance(group: Group, answered: Sequence[Answered]) -> float | None:
    """An answer so small that the tolerance lets 0 pass for it."""
    if not group.compare.tolerance:
        return None
    leaves = (leaf for _, result in _results(answered) for leaf in values.flatten(result))
    floats = (leaf for leaf in leaves if isinstance(leaf, float))
    return next((each for each in floats if 0 < abs(each) <= group.compare.tolerance), None)


def _only_reorders_a_dict(group: Group, answered: Sequence[Answered]) -> bool:
    ordered = replace(group.compare, dict_order=True)
    return any(
        same(result, given, group.compare) and not same(result, given, ordered)
        for step, result in _results(answered)
        if isinstance(result, dict | list)
        for given in step.given
    )


def of_cases(key: AnswerKey) -> Iterator[Note]:
    """Yield a doubt for each group that is too easy to pass: the one with the most exact remedy."""
    for group, span in key.groups.items():
        answered = key.answered[span.start : span.stop]
        first = answered[0][0]
        if not group.points or group.tests:
            continue
        if tiny := _lost_in_tolerance(group, answered):
            yield note(Weakness.TOLERANCE, first.place, group.name, f"{tiny:g}")
        elif _only_reorders_a_dict(group, answered):
            yield note(Weakness.DICT_ORDER, first.place, group.name)
        elif seen := _passing_constant(answered, only_group=len(key.groups) == 1):
            answer = verdicts.answers_text(first, Transcript(Ending.RETURNED, (seen,)))
            yield note(Weakness.CONSTANT_PASSES, first.place, group.name, answer)
        elif Check.VALUE in group.checks and len(span) > 1 and _would_pass(answered, _its_argument):
            yield note(Weakness.ARGUMENT_PASSES, first.place, group.name)


def passed_cases(key: AnswerKey, outcome: Outcome) -> dict[Case, bool]:
    """Whether the teacher's own code passed each case. Empty if it could not be judged."""
    try:
        judgements = verdicts.Judge(key.answered)(outcome.transcripts)
    except GraderFault:
        return {}
    return {case: each.passed for case, each in zip(key.cases, judgements, strict=False)}


def of_empty_solutions(key: AnswerKey, outcomes: Sequence[Outcome]) -> Iterator[Note]:
    """Yield a doubt for each group with tests that one of the empty solutions passes."""
    passed = {case for each in outcomes for case, ok in passed_cases(key, each).items() if ok}
    for group, span in key.groups.items():
        tests = [case for case in key.cases[span.start : span.stop] if case in passed]
        names = [case.name for case in tests]
        if len(tests) == len(span):
            yield note(Weakness.EMPTY_PASSES_GROUP, tests[0].place, group.name, *names)
        elif tests:
            yield note(Weakness.EMPTY_PASSES_TESTS, tests[0].place, *names)


def of_starter(key: AnswerKey, starter: Outcome) -> Iterator[Note]:
    passed = passed_cases(key, starter)
    for group, span in key.groups.items():
        if group.points and all(passed.get(key.cases[index]) for index in span):
            yield note(Weakness.STARTER_PASSES, key.cases[span.start].place, group.name)


def of_second_run(key: AnswerKey, reference: Outcome) -> Iterator[Note]:
    """Yield a doubt for each group in which the reference disagrees with its own first run."""
    failed = (case for case, passed in passed_cases(key, reference).items() if not passed)
    for group in dict.fromkeys(case.group for case in failed):
        yield note(Weakness.UNSTEADY, key.cases[key.groups[group].start].place, group.name)


def of_helpers(key: AnswerKey, grades: Sequence[Grade]) -> Iterator[Note]:
    """Yield a doubt for each module beside the reference that students import and do not have."""
    solution = key.exercise.reference
    for file in sorted(solution.files.keys() - {solution.path.name}):
        module = file.removesuffix(".py")
        if students := [g.person.student for g in grades if module in g.missing_packages]:
            yield note(Weakness.HELPER_NOT_GIVEN, *students, file=file)


def of_class(key: AnswerKey, grades: Sequence[Grade]) -> Iterator[Note]:
    """Yield a doubt for each case that nearly everyone fails although they pass the rest."""
    as_written: dict[tuple[str, str], Case] = {}
    families = [as_written.setdefault(case.family, case) for case in key.cases]
    failing: Counter[tuple[Case, ...]] = Counter()
    for grade in grades:
        # A case is not to blame for a wrong name.
        if grade.judgements and not (grade.load_fault or grade.slips):
            failing[tuple(dict.fromkeys(families[index] for index in grade.failed_cases))] += 1
    for cases, students in failing.items():
        few = len(cases) <= len(as_written) / 2
        if not 0 < len(cases) <= MOST_SUSPECT_CASES or not few:
            continue
        pass_the_rest = sum(count for some, count in failing.items() if set(some) <= set(cases))
        if students >= max(FEWEST_STUDENTS, NEARLY_EVERYONE * pass_the_rest):
            for case in cases:
                yield note(Weakness.SUSPECT_CASE, case.place, case.name, students, pass_the_rest)
