"""Work out what the class report shows, in time linear in the class."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from grader.exercise import spelling
from grader.exercise.model import Case
from grader.judging import flags
from grader.judging.grades import Grade
from grader.reports.report import Report

HARDEST_CASES = 8


@dataclass(frozen=True)
class MistakeGroup:
    mistake: str
    """Empty for those whose mistake has no name."""
    grades: list[Grade]
    typical: Grade | None


def histogram(report: Report) -> list[tuple[int, int]]:
    """By tens of percent, with full marks apart."""
    counts = Counter(min(int(10 * score / report.max_score), 10) for score in report.scores)
    return [(10 * tens, counts[tens]) for tens in range(11)]


def _failed(grade: Grade) -> bool:
    return grade.failed_cases > 0


def by_mistake(report: Report) -> list[MistakeGroup]:
    groups = defaultdict(list)
    for grade in filter(_failed, report.grades):
        for mistake in grade.mistakes or ("",):
            groups[mistake].append(grade)

    def typical(grades: list[Grade]) -> Grade | None:
        """An example from someone with just this mistake, since it may be of any of theirs."""
        alone = [(g.example.case, g) for g in grades if g.example and len(g.mistakes) == 1]
        return (
            min(alone, key=lambda pair: spelling.size(report.exercise, pair[0]))[1]
            if alone
            else None
        )

    found = [MistakeGroup(mistake, grades, typical(grades)) for mistake, grades in groups.items()]
    return sorted(found, key=lambda group: (not group.mistake, -len(group.grades), group.mistake))


def hardest_cases(report: Report) -> list[tuple[Case, int]]:
    """How many students failed each case, in any orientation."""
    cases = report.key.cases
    as_written: dict[tuple[str, str], Case] = {}
    family = [as_written.setdefault(case.family, case) for case in cases]
    counts: Counter[Case] = Counter()
    for grade in filter(_failed, report.grades):
        pairs = zip(family, grade.judgements, strict=True)
        counts.update({case for case, judgement in pairs if not judgement.passed})
    ranked = sorted(as_written.values(), key=lambda case: (-counts[case], case.generated))
    return [(case, counts[case]) for case in ranked[:HARDEST_CASES] if counts[case]]


def flagged(report: Report) -> dict[str, list[list[Grade]]]:
    """For each flag, those who have it. The identical are in sets that share their code."""
    sets: dict[str, dict[str, list[Grade]]] = {flag: defaultdict(list) for flag in flags.MEANINGS}
    for grade in report.grades:
        for flag in grade.flags:
            sets[flag][grade.source.fingerprint if flag == "identical" else ""].append(grade)
    return {flag: list(alike.values()) for flag, alike in sets.items() if alike}
