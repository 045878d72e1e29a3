"""Work out what to go over in class: the common mistakes, and the cases that most students fail."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, partial
from itertools import chain

from grader.exercise import spelling
from grader.exercise.model import Case
from grader.judging import verdicts
from grader.judging.grades import Example, Grade
from grader.judging.key import AnswerKey
from grader.judging.verdicts import NOT_RUN, Judgement, Verdict
from grader.protocol.kinds import Running
from grader.reports.views.student import answers, failed_tests

HARDEST_CASES = 8
UNNAMED_GROUPS = 6
"""Beyond this many, the smaller groups are put together."""
_STEP_CHARACTERS = 400


def _label(case: Case) -> str:
    return f"{case.group.name}: {'generated cases' if case.generated else case.name}"


def _counts(grades: list[Grade]) -> Counter[int]:
    """How many of these students fail each case, by the case's index."""
    return Counter(chain.from_iterable(grade.failed_cases for grade in grades))


def _outcome(judgement: Judgement, answer: str) -> str:
    is_assertion = judgement.reason and judgement.reason.kind is Running.ASSERTION
    answer = answer if judgement.verdict is Verdict.WRONG_ANSWER and not is_assertion else ""
    detail = answers.detail(judgement)
    if answer and detail:
        return f"{answer} ({detail})"
    return answer or detail or judgement.verdict.replace("_", " ")


def _without_place(judgement: Judgement) -> Judgement:
    """Drop the file and the line, which differ between students who have the same error."""
    reason = judgement.reason
    return replace(judgement, reason=replace(reason, file="", line=0)) if reason else judgement


class HardCase:
    """A case that students fail, exactly as it was run, with what most often happened instead."""

    def __init__(self, key: AnswerKey, index: int, grades: list[Grade]) -> None:
        case, expected = key.answered[index]
        failures = [each for grade in grades if not (each := grade.judgements[index]).passed]
        alike = defaultdict(list)
        for judgement in failures:
            alike[verdicts.without_message(_without_place(judgement))].append(judgement)
        kind, commonest = max(alike.items(), key=lambda pair: len(pair[1]))
        same_message = len(set(map(_without_place, commonest))) == 1
        right, wrong = answers.compared(case, expected, kind)
        steps = answers.steps_as_typed(key.exercise, case, _STEP_CHARACTERS)
        unanswered = replace(expected, observations=())

        self.case, self.students, self.commonest_students = case, len(failures), len(commonest)
        self.steps = answers.folded([failed_tests.cut(case.code)] if case.code else steps, kind)
        self.expected = "" if case.test else right
        self.has_other_answers = case.has_accept_hook
        self.commonest = _outcome(commonest[0] if same_message else kind, wrong)
        self.differing = answers.differing(kind)
        self.to_draw = Example(case, expected, unanswered, replace(NOT_RUN, step=kind.step))


@dataclass(frozen=True)
class Cohort:
    """Students with the same named mistake, or else with the same failed cases."""

    grades: list[Grade]
    mean_lost: Fraction
    """Before lateness and overrides, and to all of each student's mistakes."""
    mistake: str
    cases: tuple[str, ...]
    slipped: bool
    """They have a wrong name, signature or import, so the cases may say nothing of their logic."""
    example: tuple[Grade, Example] | None = None
    shared: HardCase | None = None
    """Stands in for an example when their own pages have none, as with hidden cases."""


class Lesson:
    def __init__(self, key: AnswerKey, grades: list[Grade]) -> None:
        failing = [grade for grade in grades if grade.failed_cases]
        self._key, self._everyone = key, _counts(failing)
        self.ran = sum(bool(grade.judgements) and not grade.load_fault for grade in grades)
        self.not_loaded = sum(bool(grade.load_fault) for grade in grades)
        cohorts = self._cohorts(failing)
        unnamed = [each for each in cohorts if not each.mistake]
        self.named = [self._illustrated(each) for each in cohorts if each.mistake]
        self.unnamed = [self._illustrated(each) for each in unnamed[:UNNAMED_GROUPS]]
        self.scattered = [grade for each in unnamed[UNNAMED_GROUPS:] for grade in each.grades]
        self.hardest = [HardCase(key, index, failing) for index in self._most_failed()]

    def _labels(self, failed: tuple[int, ...]) -> tuple[str, ...]:
        """Name failed cases. Which orientations and generated cases fail is left out, as luck."""
        cases = [self._key.cases[index] for index in failed]
        written = [case for case in cases if not case.generated]
        return tuple(dict.fromkeys(map(_label, written or cases)))

    def _mean_lost(self, grades: list[Grade]) -> Fraction:
        earned = sum((grade.raw.total for grade in grades if grade.raw), Fraction(0))
        return self._key.max_score - earned / len(grades)

    def _cohorts(self, failing: list[Grade]) -> list[Cohort]:
        """Group the students who fail alike: most students first, then most points lost."""
        members: dict[tuple[str, tuple[str, ...], bool], list[Grade]] = defaultdict(list)
        labels = cache(self._labels)
        for grade in failing:
            for mistake in grade.mistakes:
                members[mistake, (), False].append(grade)
            if not grade.mistakes:
                members["", labels(grade.failed_cases), bool(grade.slips)].append(grade)
        found = [Cohort(grades, self._mean_lost(grades), *how) for how, grades in members.items()]
        return sorted(found, key=lambda c: (-len(c.grades), -c.mean_lost, c.mistake, c.cases))

    def _illustrated(self, cohort: Cohort) -> Cohort:
        """Add a small example, best from someone with no second mistake to colour it."""
        grades, size = cohort.grades, partial(spelling.size, self._key.exercise)
        found = [(g, each) for g in grades for each in g.examples if each.mistake == cohort.mistake]
        if not cohort.mistake or not found:
            found = [(g, g.example) for g in grades if g.example and len(g.mistakes) <= 1]
        if found:
            best = min(found, key=lambda pair: (len(pair[0].mistakes), size(pair[1].case)))
            # A card is headed by its first case, which should be the one that it shows.
            cases = sorted(cohort.cases, key=lambda label: label != _label(best[1].case))
            return replace(cohort, example=best, cases=tuple(cases))
        # Among the cases that most of them fail, the one that fewest other students do.
        theirs = _counts(grades)
        index = min(theirs, key=lambda i: (-theirs[i], self._everyone[i], i))
        return replace(cohort, shared=HardCase(self._key, index, grades))

    def _most_failed(self) -> list[int]:
        """The cases that most students fail, each once, in its most failed orientation."""
        worst: dict[tuple[str, str], int] = {}
        counts, cases = self._everyone, self._key.cases
        for index in sorted(counts, key=lambda i: (-counts[i], cases[i].generated, i)):
            worst.setdefault(cases[index].family, index)
        return list(worst.values())[:HARDEST_CASES]
