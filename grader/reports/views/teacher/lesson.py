"""Work out what to go over in class: the common mistakes, and the cases that most students fail."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain

from grader.exercise import spelling
from grader.exercise.model import Case
from grader.judging import verdicts
from grader.judging.grades import Example, Grade
from grader.judging.verdicts import Judgement, Verdict
from grader.protocol.kinds import Running
from grader.reports.report import Report
from grader.reports.views.student import answers, failed_tests

HARDEST_CASES = 8
UNNAMED_GROUPS = 6
"""Beyond this many, the smaller groups are put together."""
_STEP_CHARACTERS = 400


@dataclass(frozen=True)
class HardCase:
    """A case that students fail, exactly as it was run, so in one orientation."""

    case: Case
    students: int
    steps: answers.Steps
    expected: str
    differing: tuple[str, str]
    to_draw: Example
    """At the step of the commonest failure, and with nobody's answer."""
    commonest: str
    """What most often happened instead."""
    commonest_students: int

    @property
    def has_other_answers(self) -> bool:
        return self.case.has_accept_hook


@dataclass(frozen=True)
class Cohort:
    """Students with the same named mistake, or else with the same failed cases."""

    grades: list[Grade]
    mean_lost: Fraction
    """Before lateness and overrides, and to all of each student's mistakes."""
    mistake: str = ""
    cases: tuple[str, ...] = ()
    slipped: bool = False
    """They have a wrong name, signature or import, so the cases may say nothing of their logic."""
    example: tuple[Grade, Example] | None = None
    shared: HardCase | None = None
    """Stands in for an example when their own pages have none, as with hidden cases."""


@dataclass(frozen=True)
class Plan:
    ran: int
    """How many submissions got as far as the cases."""
    not_loaded: int
    named: list[Cohort]
    unnamed: list[Cohort]
    scattered: list[Grade]
    """Those whose unnamed failures are in none of the groups shown."""
    hardest: list[HardCase]


def _label(case: Case) -> str:
    return f"{case.group.name}: {'generated cases' if case.generated else case.name}"


def _outcome(judgement: Judgement, answer: str) -> str:
    answer = answer if judgement.verdict is Verdict.WRONG_ANSWER else ""
    detail = answers.detail(judgement)
    if judgement.reason and judgement.reason.kind is Running.ASSERTION:
        return detail
    if answer and detail:
        return f"{answer} ({detail})"
    return answer or detail or judgement.verdict.replace("_", " ")


def _without_place(judgement: Judgement) -> Judgement:
    """Drop the file and the line, which differ between students who have the same error."""
    reason = judgement.reason
    return replace(judgement, reason=replace(reason, file="", line=0)) if reason else judgement


class _Planner:
    def __init__(self, report: Report) -> None:
        self._report, self._key = report, report.key
        self._failing = [grade for grade in report.grades if grade.failed_cases]
        # Many students fail the same cases, and then share one tuple.
        distinct: dict[tuple[int, ...], tuple[int, ...]] = {}
        self._failed: dict[str, tuple[int, ...]] = {}
        for grade in self._failing:
            failed = tuple(i for i, each in enumerate(grade.judgements) if not each.passed)
            self._failed[grade.person.student] = distinct.setdefault(failed, failed)
        self._labels = {failed: self._labelled(failed) for failed in distinct}

    def _labelled(self, failed: tuple[int, ...]) -> tuple[str, ...]:
        """Name failed cases. Which orientations and generated cases fail is left out, as luck."""
        cases = [self._key.cases[index] for index in failed]
        written = [case for case in cases if not case.generated]
        return tuple(dict.fromkeys(map(_label, written or cases)))

    def _counts(self, grades: list[Grade]) -> Counter[int]:
        """How many of these students fail each case, by the case's index."""
        return Counter(chain.from_iterable(self._failed[grade.person.student] for grade in grades))

    def _hard_case(self, index: int, grades: list[Grade]) -> HardCase:
        case, expected = self._key.answered[index]
        failures = [each for grade in grades if not (each := grade.judgements[index]).passed]
        alike = defaultdict(list)
        for judgement in failures:
            alike[verdicts.without_message(_without_place(judgement))].append(judgement)
        kind, commonest = max(alike.items(), key=lambda pair: len(pair[1]))
        same_message = len(set(map(_without_place, commonest))) == 1
        right, wrong = answers.compared(case, expected, kind)
        unanswered = replace(expected, observations=())
        steps = answers.steps_as_typed(self._key.exercise, case, _STEP_CHARACTERS)
        return HardCase(
            case=case,
            students=len(failures),
            steps=answers.folded([failed_tests.cut(case.code)] if case.code else steps, kind),
            expected="" if case.test else right,
            differing=answers.differing(kind),
            to_draw=Example(case, expected, unanswered, Judgement(Verdict.NOT_RUN, step=kind.step)),
            commonest=_outcome(commonest[0] if same_message else kind, wrong),
            commonest_students=len(commonest),
        )

    def _example(self, grades: list[Grade], mistake: str) -> tuple[Grade, Example] | None:
        """Choose a small example, best from someone with no second mistake to colour it."""
        found = [(g, each) for g in grades for each in g.examples if each.mistake == mistake]
        if not mistake or not found:
            found = [(g, g.example) for g in grades if g.example and len(g.mistakes) <= 1]

        def worth(pair: tuple[Grade, Example]) -> tuple[int, object]:
            return len(pair[0].mistakes), spelling.size(self._key.exercise, pair[1].case)

        return min(found, key=worth, default=None)

    def _illustrated(self, cohort: Cohort) -> Cohort:
        if example := self._example(cohort.grades, cohort.mistake):
            # A card is headed by its first case, which should be the one that it shows.
            shown = _label(example[1].case)
            cases = tuple(sorted(cohort.cases, key=lambda label: label != shown))
            return replace(cohort, example=example, cases=cases)
        theirs = self._counts(cohort.grades)
        everyone = self._counts(self._failing)
        # Among the cases that most of them fail, the one that fewest other students do.
        index = min(theirs, key=lambda i: (-theirs[i], everyone[i], i))
        return replace(cohort, shared=self._hard_case(index, cohort.grades))

    def _mean_lost(self, grades: list[Grade]) -> Fraction:
        earned = sum((grade.raw.total for grade in grades if grade.raw), Fraction(0))
        return self._key.max_score - earned / len(grades)

    def _cohorts(self) -> list[Cohort]:
        """Group the students who fail alike: most students first, then most points lost."""
        members: dict[tuple[str, tuple[str, ...], bool], list[Grade]] = defaultdict(list)
        for grade in self._failing:
            for mistake in grade.mistakes:
                members[mistake, (), False].append(grade)
            if not grade.mistakes:
                cases = self._labels[self._failed[grade.person.student]]
                members["", cases, bool(grade.slips)].append(grade)
        found = [Cohort(grades, self._mean_lost(grades), *how) for how, grades in members.items()]
        return sorted(found, key=lambda c: (-len(c.grades), -c.mean_lost, c.mistake, c.cases))

    def _hardest(self) -> list[HardCase]:
        """The cases that most students fail, each once, in its most failed orientation."""
        worst: dict[tuple[str, str], int] = {}
        counts, cases = self._counts(self._failing), self._key.cases
        for index in sorted(counts, key=lambda i: (-counts[i], cases[i].generated, i)):
            worst.setdefault(cases[index].family, index)
        return [self._hard_case(i, self._failing) for i in list(worst.values())[:HARDEST_CASES]]

    def plan(self) -> Plan:
        grades, cohorts = self._report.grades, self._cohorts()
        unnamed = [each for each in cohorts if not each.mistake]
        return Plan(
            ran=sum(bool(grade.judgements) and not grade.load_fault for grade in grades),
            not_loaded=sum(bool(grade.load_fault) for grade in grades),
            named=[self._illustrated(each) for each in cohorts if each.mistake],
            unnamed=[self._illustrated(each) for each in unnamed[:UNNAMED_GROUPS]],
            scattered=[grade for each in unnamed[UNNAMED_GROUPS:] for grade in each.grades],
            hardest=self._hardest(),
        )


def plan(report: Report) -> Plan:
    return _Planner(report).plan()
