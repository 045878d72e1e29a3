"""Write stored results as a plain gradebook, or into the teacher's own."""

from fractions import Fraction
from pathlib import Path

from grader.classlist import table
from grader.classlist.kinds import Export
from grader.common import files
from grader.common.errors import InputError
from grader.common.notes import Note, note
from grader.common.points import points_text
from grader.common.text import BOM
from grader.gradebooks import columns
from grader.gradebooks.filling import Filling
from grader.gradebooks.stored import Stored, stored
from grader.reports.files import folder
from grader.reports.files.tables import csv_line


def _plain(results: list[Stored], points: Fraction, zeros: bool) -> bytes:
    """Make a plain gradebook, with the byte-order mark that has Excel read it as UTF-8."""
    rows = [("student", "name", "email", "status", "score", "max_score", "percent")]
    for result in results:
        share = result.exported_share(zeros)
        score, percent = (
            ("", "") if share is None else (points_text(share * points), points_text(share * 100))
        )
        person = result.person
        rows.append(
            (
                person.student,
                person.name,
                person.ids.get("email", ""),
                result.status,
                score,
                points_text(points),
                percent,
            )
        )
    return (BOM + "".join(csv_line(row, "\r\n") for row in rows)).encode()


def _check_output(output: Path, inputs: list[Path]) -> None:
    if output.exists() and any(path.exists() and path.samefile(output) for path in inputs):
        raise InputError(
            f"{output} is an input, and inputs are never overwritten. Give another --output."
        )


def export(
    results_path: Path,
    output: Path,
    *,
    gradebook: Path | None,
    heading: str | None,
    points: Fraction | None,
    overwrite: bool,
    zeros: bool,
) -> list[Note]:
    """Write `output`, and return an account of what was done, with a note for each line."""
    home = results_path.parent if results_path.is_file() else results_path
    record = folder.read_record(home)
    results, max_score = stored(record), Fraction(record["max_score"])
    inputs = [home / name for name in (folder.RECORD, folder.CACHE, *record["files"])]
    _check_output(output, [gradebook, *inputs] if gradebook else inputs)
    if gradebook is None:
        if heading or overwrite:
            raise InputError(
                "--column and --overwrite are for a gradebook. Give one with --gradebook."
            )
        files.replace(output, _plain(results, points or max_score, zeros))
        account = [note(Export.WROTE_ROWS, len(results), file=str(output))]
        if zeros and (groups := {result.person.group for result in results} - {""}):
            account.append(note(Export.NO_ZEROS_FOR_GROUPS, *sorted(groups)))
        return account

    listing = table.read(gradebook)
    column = columns.find(listing, heading, points)
    filling = Filling(listing, column, column.points or max_score, overwrite, zeros)
    files.replace(output, filling.fill(results))
    return [*filling.account(), note(Export.WROTE, file=str(output))]
