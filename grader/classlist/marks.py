"""Read the marks that people gave by hand, and find whose they are."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path

from grader.classlist import people, personal_names, table
from grader.classlist.kinds import Classlist
from grader.classlist.personal_names import fold
from grader.classlist.sheet import SheetRow
from grader.classlist.table import Table, plain_heading
from grader.common.files import shown
from grader.common.notes import Note, note
from grader.common.points import points_text
from grader.common.text import listed, printable, shorten
from grader.exercise.document import Faults
from grader.exercise.model import Group
from grader.intake.person import Person
from grader.intake.submission import Handin

TEAMMATES_HEADING = "handed in with"
"""A column of the sheet that is only there for the marker to read."""
_COMMENT_HEADINGS = ("comment", "comments")
_NUMBER = re.compile(r"\d{1,20}([.,]\d{0,20})?|[.,]\d{1,20}", re.ASCII)
_BEFORE_A_FORMULA = re.compile(r"^'(?=[-=+@\uff1d\uff0b\uff0d\uff20])")
"""The apostrophe with which the sheet stops a spreadsheet from running a comment."""
_MOST_QUOTED = 40


@dataclass
class Marks:
    """All that the markers gave one student. Both mappings are by the group's name."""

    points: dict[str, Decimal] = field(default_factory=dict)
    places: dict[str, str] = field(default_factory=dict)
    comments: list[str] = field(default_factory=list)

    def add_comment(self, comment: str) -> None:
        """Keep each comment once. A saved sheet repeats other markers' comments, joined."""
        if comment and not any(f" {comment} " in f" {kept} " for kept in self.comments):
            others = (kept for kept in self.comments if f" {kept} " not in f" {comment} ")
            self.comments = [*others, comment]


def _is_misnamed(row: Person, student: Person) -> bool:
    """Whether a row's name is not its student's, as when only one column was sorted."""
    return row.name != student.name and personal_names.unrelated(row.name, student.name)


class _MarksFile:
    """One marker's table, with a column for each group that they mark."""

    def __init__(self, listing: Table, groups: Sequence[Group]) -> None:
        self._table = listing
        self._comment = listing.column(*_COMMENT_HEADINGS)
        self._groups: dict[int, Group] = {}
        self.unused: list[str] = []
        """The headings that mean nothing here."""
        by_heading = {plain_heading(group.name): group for group in groups}
        by_heading |= {group.name: group for group in groups}
        for column, heading in enumerate(listing.headings):
            group = by_heading.get(heading) or by_heading.get(plain_heading(heading))
            is_taken = listing.identifies(column) or column == self._comment
            if group and is_taken:
                raise listing.fault(
                    f"`{heading}` has another meaning here. Rename that group and its column."
                )
            if group:
                self._groups[column] = group
            elif heading not in ("", TEAMMATES_HEADING) and not is_taken:
                self.unused.append(heading)
        if not self._groups:
            names = listed([group.name for group in groups])
            raise listing.fault(f"no column is headed by a manual group. Add one for {names}.")

    def _is_filled(self, row: SheetRow) -> bool:
        return any(row[column] for column in (*self._groups, self._comment))

    def rows_by_student(
        self, handins: list[Handin], faults: Faults, doubts: list[Note]
    ) -> list[tuple[Person, SheetRow]]:
        """Find whose each filled row is: by their exact `student` or team, else as in a roster."""
        if not any(map(self._is_filled, self._table.rows)):
            return []
        naming = list(filter(self._table.identifies, range(len(self._table.headings))))
        for row in filter(self._is_filled, self._table.rows):
            if row is not self._table.points_row and not any(row[column] for column in naming):
                raise self._table.fault("this row names no student. Add one, or delete it.", row)
        students, teams = [handin.person for handin in handins], defaultdict(list)
        exact = {printable(person.student).strip(): person for person in students}
        for handin in handins:
            if handin.team:
                teams[fold(handin.team)].append(handin.person)
        found, others = [], []
        for person, rows in self._table.people.values():
            filled = list(filter(self._is_filled, rows))
            student = exact.get(person.student)
            if student and not _is_misnamed(person, student):
                found += [(student, row) for row in filled]
            elif team := teams.get(fold(person.name or person.student)):
                found += [(member, row) for row in filled for member in team]
            elif filled:
                others.append((person, filled))
        matching = people.match([person for person, _ in others], students)
        by_name = []
        for index, (person, rows) in enumerate(others):
            if index in matching.pairs:
                student = students[matching.pairs[index]]
                found += [(student, row) for row in rows]
                if index in matching.by_name:
                    by_name.append(f"{person.student} = {student}")
                continue
            maybe = listed([str(students[i]) for i in sorted(matching.candidates.get(index, ()))])
            problem = f"may be {maybe}" if maybe else "is not a student of this run"
            remedy = "Name them as the `student` column of scores.csv does, or delete the row."
            faults.extend(self._table.fault(f"{person} {problem}. {remedy}", rows[0]).args)
        if by_name:
            doubts.append(note(Classlist.MARKED_BY_NAME, *by_name, file=self._table.sheet.name))
        return sorted(found, key=lambda pair: pair[1].line)

    def _points(self, row: SheetRow, column: int) -> Decimal:
        written, group = unicodedata.normalize("NFKC", row[column]), self._groups[column]
        remedy = f"Give a number from 0 to {points_text(group.points)}, or leave the cell empty."
        if not _NUMBER.fullmatch(written):
            problem = f"`{shorten(written, _MOST_QUOTED)}` is not a mark for {group.name}."
            raise self._table.fault(f"{problem} {remedy}", row)
        points = Decimal(written.replace(",", "."))
        if points > group.points:
            problem = f"{written} is above the maximum for {group.name}."
            raise self._table.fault(f"{problem} {remedy}", row)
        return points

    def add(self, row: SheetRow, student: Person, marks: Marks) -> None:
        """Add what one row gives to the student's marks."""
        comment = " ".join(row[self._comment].split())
        if self._table.delimiter == "," and comment.isdigit():
            raise self._table.fault(
                f"the comment is just `{comment}`, which may be the end of a mark with a decimal "
                "comma. Write the mark with a point, or add a word to the comment.",
                row,
            )
        marks.add_comment(_BEFORE_A_FORMULA.sub("", comment))
        for column, group in self._groups.items():
            if not row[column]:
                continue
            points = self._points(row, column)
            earlier = marks.points.setdefault(group.name, points)
            place = marks.places.setdefault(group.name, f"{self._table.sheet.name}:{row.line}")
            if earlier != points:
                raise self._table.fault(
                    f"{student} has {points} for {group.name} here, and {earlier} at {place}. "
                    "Keep one.",
                    row,
                )


def read(
    paths: Sequence[Path], groups: Sequence[Group], handins: list[Handin], doubts: list[Note]
) -> dict[str, Marks]:
    """Read every marker's file into each student's marks, or raise InputError with all faults."""
    if not groups:
        doubts += (note(Classlist.NO_MANUAL_GROUP, file=shown(path)) for path in paths)
        return {}
    marks: dict[str, Marks] = {}
    faults = Faults()
    for path in paths:
        with faults.collect():
            file = _MarksFile(table.read(path), groups)
            if file.unused:
                doubts.append(note(Classlist.COLUMNS_UNUSED, *file.unused, file=shown(path)))
            for student, row in file.rows_by_student(handins, faults, doubts):
                with faults.collect():
                    file.add(row, student, marks.setdefault(student.student, Marks()))
    faults.stop()
    return marks
