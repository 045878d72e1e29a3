"""Fill one column of a teacher's gradebook, and say which cells were left and why."""

from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction

from grader.classlist import people
from grader.classlist.kinds import Export
from grader.classlist.sheet import SheetRow
from grader.classlist.table import CANVAS, MOODLE, Table
from grader.common.notes import Note, note
from grader.common.points import hundredths, points_text
from grader.gradebooks import columns
from grader.gradebooks.stored import Stored
from grader.intake.person import Person
from grader.judging.grades import Status

_EXCUSALS = ("ex", "excused", "exempt", "exempted")
_NO_GRADE = ("", "-", "needs grading", "needs marking", "in progress")
_CHANGEABLE_HEADINGS = ("gradecanbechanged", "bewertungkanngeandertwerden")
_MOST_UNMATCHED_SHARE = Fraction(1, 2)
"""With more of the scores unmatched, the ids must be wrong, and giving zeros is refused."""


@dataclass
class Filling:
    """Decides each cell of one column, and keeps account of those it leaves."""

    table: Table
    column: columns.Column
    points: Fraction
    overwrite: bool
    zeros: bool
    changes: list[tuple[SheetRow, str]] = field(default_factory=list)
    already_right: int = 0
    remarks: dict[Export, list[Note]] = field(default_factory=lambda: defaultdict(list))
    """The people to list under each heading."""
    groups: set[str] = field(default_factory=set)
    """Names on submissions that any of the missing may have had a part in."""

    def fill(self, results: list[Stored]) -> bytes:
        listed = list(self.table.people.values())
        found, doubted = self._match(results, [person for person, _ in listed])
        scored = sum(result.share is not None for result in results)
        lost = scored - sum(result.share is not None for result in found.values())
        if self.zeros and lost > scored * _MOST_UNMATCHED_SHARE:
            raise self.table.fault(
                f"{lost} of {scored} scores match nobody here, so --zero-missing would give 0 in "
                f'"{self.column.heading}" to students who did hand in. Export without it to see '
                "who, and mend the ids or names."
            )
        zeroed = Export.GIVEN_ZERO_IN_DOUBT if lost else Export.GIVEN_ZERO
        for position, (person, rows) in enumerate(listed):
            if position not in found:
                self._remark(Export.ONLY_IN_GRADEBOOK, person)
            result = found.get(position, Stored(person, Status.MISSING, None))
            in_doubt = position in doubted or (result.status is Status.MISSING and self.groups)
            share = result.exported_share(self.zeros and not in_doubt)
            spared = share is None and result.status is Status.MISSING
            if self.zeros and spared and not self.groups:
                self._remark(Export.NO_ZERO_IN_DOUBT, person)
            if share is None and position not in found:
                continue
            for row in rows:
                changed = self._fill_cell(row, person, result.status, share)
                if changed and share is not None and result.share is None:
                    self._remark(zeroed, person)
        return self.table.sheet.changed(self.table.delimiter, self.column.index, self.changes)

    def _match(
        self, results: list[Stored], rows: list[Person]
    ) -> tuple[dict[int, Stored], set[int]]:
        """Each row's result, and the rows that an unmatched result may belong to."""
        absent = {i for i, result in enumerate(results) if result.status is Status.MISSING}
        matching = people.match([result.person for result in results], rows, absent)
        found = {}
        for index, result in enumerate(results):
            row = None
            if index in matching.pairs:
                found[matching.pairs[index]], row = result, rows[matching.pairs[index]]
            else:
                self._remark(Export.ONLY_IN_RESULTS, result.person)
            if index in absent:
                continue
            if row and (index in matching.by_name or result.person.matched_by_name):
                pair = note(Export.PERSON_WITH_ROW, result.person.student, row)
                self.remarks[Export.BY_NAME_ALONE].append(pair)
            if group := people.group_name(result.person, row):
                self.groups.add(group)
        return found, set().union(*matching.candidates.values())

    def account(self) -> list[Note]:
        """What `fill` did, with a note for each line to print."""
        where = (self.column.heading, self.table.lms, points_text(self.points))
        lines = [note(Export.FILLED, len(self.changes), *where, self.already_right)]
        if self.column.points is None:
            lines.append(note(Export.NOT_SCALED))
        if self.zeros and self.groups:
            lines.append(note(Export.NO_ZEROS_FOR_GROUPS, *sorted(self.groups)))
        for heading, who in self.remarks.items():
            lines += [note(heading), *who]
        return lines

    def _remark(self, heading: Export, person: Person) -> None:
        self.remarks[heading].append(note(Export.PERSON, person))

    def _fill_cell(
        self, row: SheetRow, person: Person, status: Status, share: Fraction | None
    ) -> bool:
        """Fill one cell or remark on why not, and return whether it was changed."""
        old, table = row[self.column.index], self.table
        if old.lower() in _EXCUSALS:
            self._remark(Export.LEFT_EXCUSED, person)
            return False
        if share is not None:
            grade = hundredths(share * self.points)
            new = f"{grade / 100:.2f}".replace(".", self.column.decimal_mark)
            if (number := columns.number(old)) is not None and hundredths(number) == grade:
                self.already_right += 1
                return False
        elif status is Status.EXCUSED and table.lms == CANVAS:
            new = "EX"
        else:
            who = note(Export.PERSON_WITH_STATUS, person, status)
            self.remarks[Export.LEFT_WITHOUT_SCORE].append(who)
            return False
        if row[table.column(*_CHANGEABLE_HEADINGS)].lower() in ("no", "nein") or old == "N/A":
            self._remark(Export.LEFT_LOCKED, person)
            return False
        if old.lower() not in _NO_GRADE and not self.overwrite:
            who = note(Export.PERSON_WITH_GRADES, person, old, new)
            self.remarks[Export.LEFT_DIFFERENT].append(who)
            return False
        self.changes.append((row, new))
        if table.lms == MOODLE and share is not None and share > 1:
            self._remark(Export.ABOVE_MAXIMUM, person)
        return True
