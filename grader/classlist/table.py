"""Find the header of a roster or gradebook, which LMS wrote it, and who each row is."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from grader.classlist import sheet
from grader.classlist.sheet import Row, Sheet
from grader.errors import InputError
from grader.intake.person import Person

CANVAS, MOODLE, BLACKBOARD, BRIGHTSPACE, PLAIN = (
    "Canvas",
    "Moodle",
    "Blackboard",
    "Brightspace",
    "plain",
)
_HEADINGS = {
    "id": "id identifier userid canvasid",
    "school": (
        "studentid sid sisid sisuserid idnumber studentnumber studentno orgdefinedid matrikelnummer"
    ),
    "login": "login loginid sisloginid username user netid github githubusername anmeldename",
    "email": "email emailaddress mail emailadresse",
    "name": "name fullname studentname vollstandigername",
    "student": "student",
    "first": "firstname first givenname forename vorname",
    "last": "lastname last surname familyname nachname",
}
_ROLES = {heading: role for role, headings in _HEADINGS.items() for heading in headings.split()}
_PARTICIPANT = re.compile(r"([^\W\d][^\d]+?) ?(\d+)")
_SHORTEST_PARTICIPANT_WORD = 7
"""A shorter word in front of a number is more likely part of a school's own id."""
_TITLE_ROWS = 30
"""How far down the header may be, below a title or other remarks."""


class Listing(NamedTuple):
    """One person in a table. Someone in two sections may have two rows."""

    person: Person
    rows: list[Row]


class _Candidate(NamedTuple):
    """A row that may be the header, if the file is split at this delimiter."""

    known_headings: int
    position: int
    width: int
    delimiter: str


def plain_heading(heading: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", heading).casefold())


@dataclass(frozen=True)
class Table:
    sheet: Sheet
    delimiter: str
    header: Row
    rows: list[Row]

    @cached_property
    def headings(self) -> list[str]:
        return [unicodedata.normalize("NFKC", cell.text) for cell in self.header.cells]

    @cached_property
    def _plain_headings(self) -> list[str]:
        return list(map(plain_heading, self.headings))

    def column(self, *names: str) -> int | None:
        return next((i for i, heading in enumerate(self._plain_headings) if heading in names), None)

    def fault(self, message: str, row: Row | None = None) -> InputError:
        return InputError(f"{self.sheet.name}:{(row or self.header).line}: {message}")

    @cached_property
    def points_row(self) -> Row | None:
        labelled = (r for r in self.rows if any("possible" in c.text.lower() for c in r.cells))
        return next(
            (r for r in labelled if "pointspossible" in (plain_heading(c.text) for c in r.cells)),
            None,
        )

    @cached_property
    def lms(self) -> str:
        def has(*names: str) -> bool:
            return self.column(*names) is not None

        if has("endoflineindicator", "orgdefinedid"):
            return BRIGHTSPACE
        if any(re.search(r"\|\d+$", h) for h in self.headings) or (
            has("username") and has("lastaccess")
        ):
            return BLACKBOARD
        assignments = any(re.search(r"\(\d+\)$", heading) for heading in self.headings)
        if has("id") and (
            has("sisloginid", "sisuserid") or self.points_row or (has("section") and assignments)
        ):
            return CANVAS
        # Moodle's headings and its word for "Participant" follow the teacher's language.
        first = [
            _PARTICIPANT.fullmatch(row[self.column("identifier", "id") or 0]) for row in self.rows
        ]
        words = {found[1] if found else "" for found in first}
        if (
            len(words) == 1
            and len(word := words.pop()) >= _SHORTEST_PARTICIPANT_WORD
            and (word == "Participant" or len(self.headings) > 2)
        ):
            return MOODLE
        return PLAIN

    @cached_property
    def _columns(self) -> dict[str, int]:
        columns: dict[str, int] = {}
        for index, heading in enumerate(self._plain_headings):
            columns.setdefault(_ROLES.get(heading, ""), index)
        if self.lms == MOODLE:
            columns.setdefault("id", 0)
            if "email" not in columns and "@" in self.rows[0][2]:
                columns.setdefault("name", 1)
                columns["email"] = 2
        return columns

    def identifies(self, column: int) -> bool:
        return column < len(self.headings) and self._plain_headings[column] in _ROLES

    def _identifier(self, row: Row, role: str) -> str:
        """Without what protects its zeros: Brightspace's #, or Excel's ' and ="..."."""
        value = row[self._columns.get(role)]
        value = value.removeprefix("#") if self.lms == BRIGHTSPACE else value.removeprefix("'")
        return value[2:-1] if re.fullmatch(r'=".*"', value) else value

    def _person(self, row: Row) -> Person | None:
        value = {
            role: self._identifier(row, role)
            for role in ("id", "school", "login", "email", "student")
        }
        first, last, name = (row[self._columns.get(role)] for role in ("first", "last", "name"))
        if first and not last and name and "last" not in self._columns:  # "Name" is the surname.
            name, last = "", name
        name = " ".join((name or f"{first} {last}").split())
        ids = {role: value[role] for role in ("school", "login", "email")}
        labels = []
        if self.lms == CANVAS:
            ids["canvas"], name = value["id"], name or value["student"]
        elif self.lms == MOODLE:
            ids["moodle"] = value["id"] = re.sub(r"^\D*", "", value["id"])
        elif self.lms == PLAIN:
            labels = [value["id"], ids.pop("school"), value["student"]]
            is_name = not name and (bool(value["id"] or value["school"]) or " " in value["student"])
            name = value["student"] if is_name else name
        order = ("login", "school") if self.lms in (BLACKBOARD, BRIGHTSPACE) else ("id", "school")
        known = (value[role] for role in (*order, "login", "email", "student"))
        student = next(filter(None, known), name)
        if (
            not plain_heading(student)
            or row is self.points_row
            or (self.lms == CANVAS and name in ("Student, Test", "Test Student"))
        ):
            return None
        return Person(
            student, name, {k: v for k, v in ids.items() if v}, tuple(filter(None, labels))
        )

    @cached_property
    def people(self) -> dict[str, Listing]:
        """By student."""
        found: dict[str, Listing] = {}
        for row in self.rows:
            repeats_header = all(row[i] == self.header[i] for i in range(len(self.headings)))
            person = None if repeats_header else self._person(row)
            if (
                person
                and self.lms == PLAIN
                and any(cell.text for cell in row.cells[len(self.headings) :])
            ):
                raise self.fault(
                    "more cells than headings. "
                    f"Put quotes round text with `{self.delimiter}` in it.",
                    row,
                )
            if person:
                earlier, rows = found.setdefault(person.student, Listing(person, []))
                if earlier != person:
                    message = (
                        f"{person.student} is also someone else's id, on line {rows[0].line}. "
                        "Correct one."
                    )
                    raise self.fault(message, row)
                rows.append(row)
        if not found:
            raise self.fault("there are no students below this header. Give the class's own list.")
        return found


def read(path: Path) -> Table:
    source = sheet.read(path)
    candidates = []
    for delimiter in sheet.DELIMITERS:
        for index, row in enumerate(islice(source.rows(delimiter), _TITLE_ROWS)):
            known = len({_ROLES.get(plain_heading(cell.text)) for cell in row.cells} - {None})
            candidates.append(_Candidate(known, index, len(row.cells), delimiter))
    if candidates:
        # The header has the most headings that we know. Then the earliest wins, then the widest.
        best = max(candidates, key=lambda row: (row.known_headings, -row.position, row.width))
        header, *rows = list(source.rows(best.delimiter))[best.position :]
        table = Table(source, best.delimiter, header, rows)
        if best.known_headings or table.lms == MOODLE:
            return table
    raise InputError(
        f"{source.name}:1: no header was found. Add a row of headings, such as id,name,email."
    )
