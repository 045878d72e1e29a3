"""Who has each flag, and which side-by-side page shows each match."""

from grader.judging.flagging import flags
from grader.judging.flagging.copies import Match
from grader.judging.grades import Grade
from grader.reports.report import Report


def students(report: Report) -> dict[str, list[Grade]]:
    having = {flag: [g for g in report.grades if flag in g.flags] for flag in flags.MEANINGS}
    return {flag: grades for flag, grades in having.items() if grades}


def numbered(report: Report) -> list[tuple[int, Match]]:
    """Each match, with the number of its page under copies/."""
    return list(enumerate(report.matches, 1))


def matches(report: Report) -> dict[str, list[tuple[int, Match]]]:
    every = numbered(report)
    return {
        "known-solution": [(n, match) for n, match in every if match.solution],
        "identical": [(n, match) for n, match in every if match.is_between_students],
    }
