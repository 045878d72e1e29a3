"""Write stored results as a plain gradebook, or into the teacher's own."""

from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from grader.classlist import people
from grader.classlist.people import Person
from grader.classlist.sheet import Row
from grader.classlist.table import CANVAS, MOODLE, Table
from grader.gradebooks import columns
from grader.judging.grades import Status
from grader.judging.scoring import hundredths, show
from grader.reports.tables import csv_line
from grader.text import BOM

_EXCUSALS = ("ex", "excused", "exempt", "exempted")
_NO_GRADE = ("", "-", "needs grading", "needs marking", "in progress")


@dataclass(frozen=True)
class Stored:
    """A student's row of run.json."""

    person: Person
    status: Status
    share: Fraction | None
    in_doubt: bool = False

    def exported_share(self, zeros: bool) -> Fraction | None:
        """With `zeros`, 0 for no score. Never for our own fault, or when the work may be here."""
        no_work = self.status in (Status.MISSING, Status.UNREADABLE, Status.AMBIGUOUS)
        if self.share is None and zeros and no_work and not self.in_doubt:
            return Fraction(0)
        return self.share


def stored(record: dict[str, Any]) -> list[Stored]:
    return [
        Stored(
            Person(row["student"], row["name"], row["ids"], tuple(row["labels"])),
            Status(row["status"]),
            None
            if row["score"] is None
            else Fraction(row["score"]) / Fraction(record["max_score"]),
            row["in_doubt"],
        )
        for row in record["students"]
    ]


def plain(results: list[Stored], points: Fraction, zeros: bool) -> bytes:
    """With the byte-order mark and line ends that make Excel read it as UTF-8."""
    rows = [("student", "name", "email", "status", "score", "max_score", "percent")]
    for result in results:
        share = result.exported_share(zeros)
        score, percent = ("", "") if share is None else (show(share * points), show(share * 100))
        person = result.person
        rows.append(
            (
                person.student,
                person.name,
                person.ids.get("email", ""),
                result.status,
                score,
                show(points),
                percent,
            )
        )
    return (BOM + "".join(csv_line(row, "\r\n") for row in rows)).encode()


@dataclass
class Filling:
    """Decides each cell of one column, and keeps account of those it leaves."""

    table: Table
    column: columns.Column
    points: Fraction
    overwrite: bool
    zeros: bool
    changes: list[tuple[Row, str]] = field(default_factory=list)
    already_right: int = 0
    remarks: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def fill(self, results: list[Stored]) -> bytes:
        listed = list(self.table.people.values())
        # Those who handed something in go first, so that a `missing` row never displaces them.
        found: dict[int, Stored] = {}
        doubted: set[int] = set()
        for missing in (False, True):
            some = [result for result in results if (result.status is Status.MISSING) == missing]
            matching = people.match(
                [result.person for result in some], [person for person, _ in listed]
            )
            doubted.update(*matching.doubtful.values())
            for index, result in enumerate(some):
                if index in matching.pairs:
                    found.setdefault(matching.pairs[index], result)
                else:
                    self.remarks["In the results, but not matched in the gradebook"].append(
                        str(result.person)
                    )
        scored = sum(result.share is not None for result in results)
        lost = scored - sum(result.share is not None for result in found.values())
        if self.zeros and 2 * lost > scored:
            raise self.table.fault(
                f"{lost} of {scored} scores match nobody here, so --zero-missing would give 0 to "
                "students who did hand in. Export without it to see who, and mend the ids or names."
            )
        zeroed = "Given 0" + (", though an unmatched submission may be theirs" if lost else "")
        for position, (person, rows) in enumerate(listed):
            if position not in found:
                self.remarks["In the gradebook, but not matched in the results"].append(str(person))
            result = found.get(position, Stored(person, Status.MISSING, None))
            share = result.exported_share(self.zeros and position not in doubted)
            zero = share is not None and result.share is None
            for row in rows:
                remark = self._decide(row, result, share)
                if zero and self.changes and self.changes[-1][0] is row:
                    self.remarks[zeroed].append(str(person))
                if remark and (position in found or zero):
                    self.remarks[remark[0]].append(f"{person}{remark[1]}")
        return self.table.sheet.changed(self.table.delimiter, self.column.index, self.changes)

    def _decide(self, row: Row, result: Stored, share: Fraction | None) -> tuple[str, str] | None:
        old, table = row[self.column.index], self.table
        if old.lower() in _EXCUSALS:
            return "Excused in the gradebook, and left so", ""
        if share is not None:
            grade = hundredths(share * self.points)
            new = f"{grade / 100:.2f}".replace(".", self.column.decimal_mark)
            if (number := columns.number(old)) is not None and hundredths(number) == grade:
                self.already_right += 1
                return None
        elif result.status is Status.EXCUSED and table.lms == CANVAS:
            new = "EX"
        else:
            return "No score, so left as they were", f": {result.status}"
        locked = row[table.column("gradecanbechanged", "bewertungkanngeandertwerden")].lower() in (
            "no",
            "nein",
        )
        if locked or old == "N/A":
            return "Locked or not assigned in the gradebook, and left so", ""
        if old.lower() not in _NO_GRADE and not self.overwrite:
            return (
                "Kept a different grade that was there (--overwrite replaces it)",
                f": {old}, not {new}",
            )
        self.changes.append((row, new))
        if table.lms == MOODLE and share is not None and share > 1:
            return "Filled, but above the maximum, which Moodle will skip", ""
        return None
