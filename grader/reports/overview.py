"""Work out what the class report shows, in time linear in the class."""

from collections import Counter, defaultdict

from grader.judging import flags
from grader.judging.grades import Grade
from grader.reports.report import Report


def histogram(report: Report) -> list[tuple[int, int]]:
    """By tens of percent, with full marks apart."""
    counts = Counter(min(int(10 * score / report.max_score), 10) for score in report.scores)
    return [(10 * tens, counts[tens]) for tens in range(11)]


def flagged(report: Report) -> dict[str, list[list[Grade]]]:
    """For each flag, those who have it. The identical are in sets that share their code."""
    sets: dict[str, dict[str, list[Grade]]] = {flag: defaultdict(list) for flag in flags.MEANINGS}
    for grade in report.grades:
        for flag in grade.flags:
            sets[flag][grade.source.fingerprint if flag == "identical" else ""].append(grade)
    return {flag: list(alike.values()) for flag, alike in sets.items() if alike}
