"""The score and case tables, as DataFrames and as CSV. pandas is imported only for a frame."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING

from grader.common.points import points_text
from grader.common.text import printable
from grader.exercise.fixtures import SCORE_COLUMNS
from grader.judging import verdicts
from grader.judging.grades import Grade
from grader.judging.key import AnswerKey
from grader.judging.verdicts import NOT_RUN, Judgement
from grader.reports.report import Report, all_notes
from grader.reports.views.student import answers

if TYPE_CHECKING:
    import pandas

CASE_COLUMNS = ("student", "group", "case", "verdict", "expected", "actual", "detail")
EXAMPLES_IN_NOTES = 3
_NUMBER = re.compile(r"-\d+(\.\d+)?(e[-+]\d+)?")
_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")
_REMEMBERED_LINES = 16384


def cell(text: str) -> str:
    """Make text safe for a spreadsheet, which would run = + - or @ without an apostrophe first."""
    text = printable(text)
    formula = text.lstrip().startswith(_FORMULA_STARTS) and not _NUMBER.fullmatch(text)
    return f"'{text}" if formula else text


def csv_line(cells: Iterable[str], end: str = "") -> str:
    """Join cells into a line. Semicolons are quoted too, as they part columns in some locales."""
    quoted = (cell(text).replace('"', '""') for text in cells)
    return ",".join(f'"{text}"' if re.search('[",;]', text) else text for text in quoted) + end


def for_excel(rows: Iterable[Iterable[str]]) -> bytes:
    """Write a table with the byte order mark that Excel needs in order to read UTF-8."""
    return "".join(csv_line(row, "\r\n") for row in rows).encode("utf-8-sig")


def _number(number: Fraction | None) -> str:
    return "" if number is None else points_text(number)


def _score_row(grade: Grade, report: Report) -> list[str]:
    raw, score = grade.raw, grade.score
    groups = [group.points for group in raw.groups] if raw else [None for _ in report.key.groups]
    notes = all_notes(grade)
    if grade.example:
        notes += f"; smallest: {answers.one_line(report.exercise, grade.example)}"
    if report.key.has_parts:
        for example in grade.examples[1:EXAMPLES_IN_NOTES]:
            notes += f"; also: {answers.one_line(report.exercise, example)}"
    return [
        grade.person.student,
        grade.person.name,
        grade.status.value,
        _number(score),
        _number(report.max_score),
        _number(None if score is None else 100 * score / report.max_score),
        _number(grade.raw_score),
        grade.submitted_at.isoformat(timespec="seconds") if grade.submitted_at else "",
        ";".join(grade.mistakes),
        ";".join(grade.flags),
        notes,
        *map(_number, groups),
        *(_number(mark.points) for mark in grade.marks),
    ]


def _score_columns(report: Report) -> list[str]:
    return [*SCORE_COLUMNS, *(group.name for group in (*report.key.groups, *report.key.manual))]


def scores_frame(report: Report) -> "pandas.DataFrame":
    import pandas

    rows = [_score_row(grade, report) for grade in report.grades]
    table = pandas.DataFrame(rows, columns=_score_columns(report))
    groups = table.columns[len(SCORE_COLUMNS) :]
    for column in ("score", "max_score", "percent", "raw_score", *groups):
        table[column] = [float(text or "nan") for text in table[column]]
    return table


def scores_csv(report: Report) -> bytes:
    rows = [_score_columns(report), *(_score_row(grade, report) for grade in report.grades)]
    return "".join(csv_line(row, "\n") for row in rows).encode()


def _judgements(grade: Grade, key: AnswerKey) -> tuple[Judgement, ...]:
    return grade.judgements or (NOT_RUN,) * len(key.cases)


def _case_cells(key: AnswerKey, index: int, judgement: Judgement) -> tuple[str, ...]:
    """The cells that follow the student's id."""
    case, expected = key.cases[index], verdicts.right_answers(key)[index]
    detail = answers.detail_with_step(case, judgement)
    return case.group.name, case.id, judgement.verdict.value, expected, judgement.actual, detail


def cases_frame(report: Report) -> "pandas.DataFrame":
    import pandas

    rows = (
        (grade.person.student, *_case_cells(report.key, index, judgement))
        for grade in report.grades
        for index, judgement in enumerate(_judgements(grade, report.key))
    )
    return pandas.DataFrame(rows, columns=list(CASE_COLUMNS))


def cases_csv(report: Report) -> Iterator[bytes]:
    """Yield cases.csv a student at a time, as a large course has too many rows to hold at once."""

    @lru_cache(_REMEMBERED_LINES)
    def line(index: int, judgement: Judgement) -> str:
        return csv_line(_case_cells(report.key, index, judgement), "\n")

    yield csv_line(CASE_COLUMNS, "\n").encode()
    for grade in report.grades:
        student = csv_line((grade.person.student, ""))
        lines = map(line, range(len(report.key.cases)), _judgements(grade, report.key))
        yield (student + student.join(lines)).encode()
