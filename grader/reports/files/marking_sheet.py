"""The sheet on which a person marks the manual groups, to be saved as marks.csv."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from grader.classlist.marks import TEAMMATES_HEADING, Marks
from grader.common.errors import InputError
from grader.judging.grades import Grade, Status
from grader.reports.files.tables import for_excel
from grader.reports.report import Report
from grader.reports.views.teacher import roll

NAME = "to-mark.csv"
_ALTERED_BY_SPREADSHEETS = re.compile(r"'.*|0\d+|\d{12,}|\d+[-/.:eE][-/.:\d]+")
"""Ids that would lose zeros or become a date, and those whose own apostrophe would be dropped."""


def check_is_not_read(out: Path, marks_files: Iterable[Path]) -> None:
    """Refuse a config that reads marks from the sheet itself, which a run replaces."""
    sheet = out / NAME
    if sheet.exists() and any(map(sheet.samefile, marks_files)):
        raise InputError(
            f"Each run replaces {sheet}. Save it elsewhere, and list that in `marks:`."
        )


def _teams(grades: Iterable[Grade]) -> list[list[Grade]]:
    """Gather those who handed in together, in the order of their names."""
    teams = defaultdict(list)
    for grade in roll.by_name(grades):
        team = grade.submission.handin.team
        teams[team, "" if team else grade.person.student].append(grade)
    return list(teams.values())


def order(report: Report) -> list[Grade]:
    """The sheet's students: the unmarked, then all who have marks, so saving it loses none."""
    unmarked = [grade for grade in report.grades if grade.status is Status.UNMARKED]
    marked = (
        grade
        for grade in report.grades
        if grade.status is not Status.UNMARKED and grade.person.student in report.work.marks
    )
    return [grade for team in (*_teams(unmarked), *_teams(marked)) for grade in team]


def is_needed(report: Report) -> bool:
    return any(grade.status is Status.UNMARKED for grade in report.grades)


def csv(report: Report) -> bytes:
    groups = [group.name for group in report.key.manual]
    teammates = {
        grade.person.student: "; ".join(str(other.person) for other in team if other is not grade)
        for team in _teams(report.grades)
        for grade in team
    }
    rows = [["student", "name", *groups, "comment", TEAMMATES_HEADING]]
    for grade in order(report):
        student = grade.person.student
        marks = report.work.marks.get(student, Marks())
        points = (f"{marks.points[name]:f}" if name in marks.points else "" for name in groups)
        kept = f"'{student}" if _ALTERED_BY_SPREADSHEETS.fullmatch(student) else student
        comment = " ".join(marks.comments)
        rows.append([kept, grade.person.name, *points, comment, teammates[student]])
    if not any(teammates.values()):
        rows = [row[:-1] for row in rows]
    return for_excel(rows)
