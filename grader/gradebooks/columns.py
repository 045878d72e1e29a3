"""Find the assignment's column in a gradebook, and what it is out of."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction

from grader.classlist.personal_names import fold
from grader.classlist.table import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE, Table, plain_heading
from grader.common.text import listed, shorten

_TITLES = {
    CANVAS: r"(.*) \(\d+\)",
    BLACKBOARD: r"(.*?) *(?:\[[^\[\]]*\])? *\|\d+",
    BRIGHTSPACE: r"(.*) Points Grade(?: *<.*>)?",
}
_GRADE_HEADINGS = ("grade", "bewertung", "score", "mark", "points")
_MOST_CHOICES_NAMED = 30
_MOST_NUMBER_LENGTH = 30
_GROUPED = re.compile(
    r"(?P<whole>-?\d{1,3}(?P<mark>[., '\u2019])\d{3}(?:(?P=mark)\d{3})*)"
    r"(?:(?!(?P=mark))[.,](?P<decimals>\d+))?",
    re.ASCII,
)
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_DIGITS = r"\d(?:[\d.,'\u2019 ]*\d)?"
# As in "[Total Pts: up to 30 Score] |66402". Only a calculated column has words before its number.
_BLACKBOARD_POINTS = re.compile(
    rf"\[[^\[\]:]*: *(?P<up_to>[^\d\[\]]*)(?P<points>{_DIGITS})(?P<display>[^\[\]]*)\][^\[]*$"
)
_SHOWS_POINTS = re.compile(r"(?i)|score|note|(punt|pont|point|punkt)\w*")
_SHOWS_OTHER = re.compile(r"(?i)(percent|porcent|pourcent|prozent|lett?(er|r)|text|complet).*")


@dataclass(frozen=True)
class Column:
    index: int
    heading: str
    points: Fraction | None
    decimal_mark: str


def number(text: str) -> Fraction | None:
    """Read a number that has a decimal point or comma, and perhaps its thousands marked off.

    A lone mark is the decimal mark, as Canvas reads it, so `1,000` is 1.
    """
    text = unicodedata.normalize("NFKC", text).strip()
    if len(text) > _MOST_NUMBER_LENGTH:
        return None
    if re.fullmatch(r"-?(\d+|\d*[.,]\d+)", text, re.ASCII):
        return Fraction(text.replace(",", "."))
    if grouped := _GROUPED.fullmatch(text):
        whole = grouped["whole"].replace(grouped["mark"], "")
        return Fraction(f"{whole}.{grouped['decimals'] or 0}")
    return None


def _assignments(table: Table) -> dict[int, str]:
    """The columns that take a grade, with their bare titles."""
    found = {}
    for index, heading in enumerate(table.headings):
        stated = table.points_row[index] if table.points_row and not table.identifies(index) else ""
        title = re.fullmatch(_TITLES.get(table.lms, "(?!)"), heading, re.I | re.S)
        bracket = _BLACKBOARD_POINTS.search(heading) if table.lms == BLACKBOARD else None
        if "read only" in stated.lower() or (bracket and bracket["up_to"]):
            continue
        if (
            title
            or number(stated) is not None
            or (table.lms not in _TITLES and plain_heading(heading) in _GRADE_HEADINGS)
        ):
            found[index] = title[1] if title else heading
    return found


def _choose(table: Table, wanted: str | None) -> int:
    assignments = _assignments(table)
    choices = listed((f'"{table.headings[index]}"' for index in assignments), _MOST_CHOICES_NAMED)
    if wanted is None:
        if len(assignments) == 1:
            return next(iter(assignments))
        several = (
            f"there are several assignments: {choices}"
            if choices
            else "no column of grades was recognised"
        )
        raise table.fault(f"{several}. Name one with --column.")
    # Other LMSs mark their assignments; in a worksheet or a plain list, any free column will do.
    allowed = (
        assignments if table.lms in _TITLES and assignments else dict(enumerate(table.headings))
    )
    matches = [i for i in allowed if fold(wanted) in (fold(table.headings[i]), fold(allowed[i]))]
    if len(matches) != 1 or table.identifies(matches[0]):
        how_many = "several columns are" if len(matches) > 1 else "no column of grades is"
        raise table.fault(
            f'{how_many} called "{wanted}". Give --column one of: '
            f"{choices or listed(table.headings, _MOST_CHOICES_NAMED)}."
        )
    return matches[0]


def _stated_points(table: Table, index: int) -> str:
    heading = table.headings[index]
    if table.lms == MOODLE:
        if table.column("scale", "skala") is not None:
            raise table.fault(
                "this assignment is graded on a scale. Change it to points in Moodle."
            )
        maximum = table.column("maximumgrade", "bestwertung")
        if maximum is None and table.column("grade") is None:
            maximum = index + 1  # In any language, the maximum comes straight after the grade.
        return table.rows[0][maximum]
    if table.lms == BLACKBOARD and (bracket := _BLACKBOARD_POINTS.search(heading)):
        display = bracket["display"].strip()
        if _SHOWS_OTHER.fullmatch(display):
            raise table.fault(
                f'"{heading}" does not show points. Set its display to Score and download it again.'
            )
        # A display that we cannot read may be a percentage, so then this is not a number.
        return bracket["points"] + ("" if _SHOWS_POINTS.fullmatch(display) else f" {display}")
    if table.lms == BRIGHTSPACE and (stated := re.search(rf"(?i)MaxPoints: *({_DIGITS})", heading)):
        return stated[1]
    return table.points_row[index] if table.points_row else ""


def find(table: Table, wanted: str | None, points: Fraction | None) -> Column:
    """Find the column to fill. The teacher's `points` outrank what it says it is out of."""
    index = _choose(table, wanted)
    stated = _stated_points(table, index)
    two_readings = _THOUSANDS_OR_DECIMALS.fullmatch(stated)
    if points is None and stated and (two_readings or (number(stated) or 0) <= 0):
        why = ", where the mark may be for thousands or for decimals" if two_readings else ""
        raise table.fault(
            f'"{table.headings[index]}" is out of `{shorten(stated, _MOST_NUMBER_LENGTH)}`{why}. '
            "Say what to scale to with --points.",
            table.points_row or table.header,
        )
    # The decimal mark is copied from a number in this column, or failing that in any other.
    near = [row[index] for row in table.rows] + [stated]
    far = (
        cell.text
        for row in table.rows
        for i, cell in enumerate(row.cells)
        if not table.identifies(i)
    )
    marks = (
        found[1]
        for text in (*near, *far)
        if (found := re.fullmatch(r"-?[\d.,\s']*([.,])\d\d?", text))
    )
    return Column(
        index,
        table.headings[index],
        points or number(stated),
        next(marks, "," if table.delimiter == ";" else "."),
    )
