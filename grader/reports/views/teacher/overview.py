"""Work out what the class report shows, in time linear in the class."""

from collections import Counter

from grader.reports.report import Report


def histogram(report: Report) -> list[tuple[int, int]]:
    """By tens of percent, with full marks apart."""
    counts = Counter(min(int(10 * score / report.max_score), 10) for score in report.scores)
    return [(10 * tens, counts[tens]) for tens in range(11)]
