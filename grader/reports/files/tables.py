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
from grader.judging.verdicts import NOT_RUN, Judgement
from grader.reports.report import Report, all_notes
from grader.reports.views.student import answers

if TYPE_CHECKING:
    import pandas

CASE_COLUMNS = ("student", "group", "case", "verdict", "expected", "actual", "detail")
EXAMPLES_IN_NOTES = 3
_NUMBER = re.compile(r"-\d+(\.\d+)?(e[-+]\d+)?")


def cell(text: str) -> str:
    """A spreadsheet runs a cell that starts with = + - or @, unless an apostrophe comes first."""
    text = printable(text)
    formula = text.lstrip().startswith(
        tuple("=+-@\uff1d\uff0b\uff0d\uff20")
    ) and not _NUMBER.fullmatch(text)
    return f"'{text}" if formula else text


def csv_line(cells: Iterable[str], end: str = "") -> str:
    """Semicolons are quoted too: where they part columns, they would start a new cell."""
    quoted = (cell(text).replace('"', '""') for text in cells)
    return ",".join(f'"{text}"' if re.search('[",;]', text) else text for text in quoted) + end


def _number(number: Fraction | None) -> str:
    return "" if number is None else points_text(number)


def _score_row(grade: Grade, report: Report) -> list[str]:
    raw, score = grade.raw, grade.score
    groups = (
        [_number(group.points) for group in raw.groups] if raw else [""] * len(report.key.groups)
    )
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
        _number(raw.total if raw else None),
        grade.submitted_at.isoformat(timespec="seconds") if grade.submitted_at else "",
        ";".join(grade.mistakes),
        ";".join(grade.flags),
        notes,
        *groups,
    ]


def _score_columns(report: Report) -> list[str]:
    return [*SCORE_COLUMNS, *(group.name for group in report.key.groups)]


def scores_frame(report: Report) -> "pandas.DataFrame":
    import pandas

    rows = [_score_row(grade, report) for grade in report.grades]
    table = pandas.DataFrame(rows, columns=_score_columns(report))
    for column in (
        "score",
        "max_score",
        "percent",
        "raw_score",
        *table.columns[len(SCORE_COLUMNS) :],
    ):
        table[column] = [float(text or "nan") for text in table[column]]
    return table


def scores_csv(report: Report) -> bytes:
    rows = [_score_columns(report), *(_score_row(grade, report) for grade in report.grades)]
    return "".join(csv_line(row, "\n") for row in rows).encode()


def _judgements(grade: Grade, report: Report) -> tuple[Judgement, ...]:
    return grade.judgements or (NOT_RUN,) * len(report.key.cases)


def _case_labels(report: Report) -> list[tuple[str, str, str]]:
    return [
        (case.group.name, case.id, verdicts.answers_text(case, expected))
        for case, expected in report.key.answered
    ]


def cases_frame(report: Report) -> "pandas.DataFrame":
    import pandas

    labels = _case_labels(report)
    rows = (
        (
            grade.person.student,
            group,
            case,
            judgement.verdict.value,
            expected,
            judgement.actual,
            answers.detail_with_step(written, judgement),
        )
        for grade in report.grades
        for (group, case, expected), written, judgement in zip(
            labels, report.key.cases, _judgements(grade, report), strict=True
        )
    )
    return pandas.DataFrame(rows, columns=list(CASE_COLUMNS))


def cases_csv(report: Report) -> Iterator[bytes]:
    """A student at a time: a large course has millions of rows, too many to hold as a frame."""
    labels = _case_labels(report)

    @lru_cache(maxsize=16384)
    def line(index: int, judgement: Judgement) -> str:
        group, case, expected = labels[index]
        return csv_line(
            (
                group,
                case,
                judgement.verdict,
                expected,
                judgement.actual,
                answers.detail_with_step(report.key.cases[index], judgement),
            ),
            "\n",
        )

    yield csv_line(CASE_COLUMNS, "\n").encode()
    for grade in report.grades:
        student = csv_line((grade.person.student, ""))
        lines = map(line, range(len(labels)), _judgements(grade, report))
        yield (student + student.join(lines)).encode()
