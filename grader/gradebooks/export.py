"""Write stored results as a plain gradebook, or into the teacher's own."""

from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from grader.classlist import table
from grader.classlist.kinds import Export
from grader.common import files
from grader.common.errors import InputError
from grader.common.notes import Note, note
from grader.common.points import points_text
from grader.common.text import counted
from grader.gradebooks import columns, stored, term
from grader.gradebooks.filling import Filling
from grader.gradebooks.stored import Results, Stored
from grader.reports.files.tables import for_excel


def _plain(results: list[Stored], points: Fraction, zeros: bool) -> list[list[str]]:
    """Make the rows of one exercise's gradebook, headings first."""
    rows = [["student", "name", "email", "status", "score", "max_score", "percent"]]
    for result in results:
        share = result.exported_share(zeros)
        score, percent = (
            ("", "") if share is None else (points_text(share * points), points_text(share * 100))
        )
        person = result.person
        rows.append(
            [
                person.student,
                person.name,
                person.ids.get("email", ""),
                result.status,
                score,
                points_text(points),
                percent,
            ]
        )
    return rows


def _check_output(output: Path, inputs: list[Path]) -> None:
    if output.exists() and any(path.exists() and path.samefile(output) for path in inputs):
        raise InputError(
            f"{output} is an input, and inputs are never overwritten. Give another --output."
        )


def _read_each_once(paths: list[Path]) -> list[Results]:
    weeks: list[Results] = []
    for week in map(stored.read, paths):
        if any(week.home.samefile(earlier.home) for earlier in weeks):
            raise InputError(f"{week.home} is given twice. Give each results folder once.")
        weeks.append(week)
    return weeks


def _find_columns(
    listing: table.Table, headings: list[str], folders: int, points: Fraction | None
) -> list[columns.Column]:
    """Find a different column for each folder. A single folder may leave its column unnamed."""
    if folders == 1 and len(set(headings)) <= 1:
        return [columns.find(listing, headings[0] if headings else None, points)]
    if len(headings) != folders:
        raise InputError(
            f"Got {counted(folders, 'results folder')} and {len(headings)} of --column. "
            "Give one --column for each folder, in the same order."
        )
    found = [columns.find(listing, heading, points) for heading in headings]
    for column in found:
        if found.count(column) > 1:
            raise listing.fault(
                f'--column names "{column.heading}" twice. Give each folder its own column.'
            )
    return found


def _reread(listing: table.Table, data: bytes) -> table.Table:
    """Give the table as it is after a filling, which moves its cells."""
    sheet = replace(listing.sheet, source=data.decode(listing.sheet.encoding))
    rows = [row for row in sheet.rows(listing.delimiter) if row.line > listing.header.line]
    return replace(listing, sheet=sheet, rows=rows)


def _above_maximum(weeks: list[Results]) -> list[Note]:
    return [
        note(
            Export.SCORE_ABOVE_MAXIMUM,
            result.person,
            points_text(result.share * week.max_score),
            points_text(week.max_score),
            file=str(week.home),
        )
        for week in weeks
        for result in week.students
        if result.share is not None and result.share > 1
    ]


def export(
    results_paths: list[Path],
    output: Path,
    *,
    gradebook: Path | None,
    headings: list[str],
    points: Fraction | None,
    overwrite: bool,
    zeros: bool,
) -> list[Note]:
    """Write `output`, and return an account of what was done, with a note for each line."""
    weeks = _read_each_once(results_paths)
    inputs = [path for week in weeks for path in week.files]
    _check_output(output, [gradebook, *inputs] if gradebook else inputs)
    account: list[Note] = []
    if gradebook is None:
        if any(headings) or overwrite:
            raise InputError(
                "--column and --overwrite are for a gradebook. Give one with --gradebook."
            )
        if len(weeks) > 1:
            rows, account = term.gradebook(weeks, points, zeros)
        else:
            rows = _plain(weeks[0].students, points or weeks[0].max_score, zeros)
            if zeros and (groups := {each.person.group for each in weeks[0].students} - {""}):
                account.append(note(Export.NO_ZEROS_FOR_GROUPS, *sorted(groups)))
        files.replace(output, for_excel(rows))
        wrote = note(Export.WROTE_ROWS, len(rows) - 1, file=str(output))
        return [wrote, *account, *_above_maximum(weeks)]

    listing = table.read(gradebook)
    found = _find_columns(listing, headings, len(weeks), points)
    for week, column in zip(weeks, found, strict=True):
        filling = Filling(listing, column, column.points or week.max_score, overwrite, zeros)
        data = filling.fill(week.students)
        listing = _reread(listing, data)
        account += filling.account()
    files.replace(output, data)
    return [*account, *_above_maximum(weeks), note(Export.WROTE, file=str(output))]
