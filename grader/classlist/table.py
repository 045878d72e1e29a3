"""Find the header of a roster or gradebook, which LMS wrote it, and who each row is."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from grader.classlist import sheet
from grader.classlist.sheet import Sheet, SheetRow
from grader.common.errors import InputError
from grader.intake.person import MOST_NAME_LENGTH, Person

CANVAS = "Canvas"
MOODLE = "Moodle"
BLACKBOARD = "Blackboard"
BRIGHTSPACE = "Brightspace"
PLAIN = "plain"
_HEADINGS = {
    "id": "id identifier userid canvasid",
    "school": (
        "studentid sid sisid sisuserid idnumber studentnumber studentno orgdefinedid "
        "matrikelnummer iddeestudiante iddelestudiante iddealumno iddelalumno iddoaluno "
        "codeetudiant numeroetudiant studentnummer"
    ),
    "login": (
        "login loginid sisloginid username user netid github githubusername anmeldename "
        "benutzername nombredeusuario nomdutilisateur nomedeusuario nomedousuario nomeutente "
        "gebruikersnaam"
    ),
    "email": "email emailaddress mail emailadresse correo correoelectronico courriel",
    "name": "name fullname studentname vollstandigername nombrecompleto nomcomplet nomecompleto",
    "student": "student",
    "first": "firstname first givenname forename vorname nombre nombres prenom nome voornaam",
    "last": (
        "lastname last surname familyname nachname apellido apellidos nom nomdefamille sobrenome "
        "cognome achternaam"
    ),
}
_BLACKBOARD_ORDER = ("last", "first", "login")
"""The first columns of a Blackboard gradebook, in any language, unless they were moved."""
_BLACKBOARD_COLUMN = re.compile(r"\|\d+$")
_MOST_HEADING_LENGTH = 1000
_SUMMARY_ROWS = ("total", "totals", "average", "mean", "median")
"""In place of a name, in a row without an id."""
_ROLES = {heading: role for role, headings in _HEADINGS.items() for heading in headings.split()}
_PARTICIPANT = re.compile(r"([^\W\d][^\d]+?) ?(\d+)")
_SHORTEST_PARTICIPANT_WORD = 7
"""A shorter word in front of a number is more likely part of a school's own id."""
_TITLE_ROWS = 30
"""How far down the header may be, below a title or other remarks."""


class Member(NamedTuple):
    """One person in a table. Someone in two sections may have two rows."""

    person: Person
    rows: list[SheetRow]


class _PossibleHeader(NamedTuple):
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
    header: SheetRow
    rows: list[SheetRow]

    @cached_property
    def headings(self) -> list[str]:
        return [unicodedata.normalize("NFKC", cell.text) for cell in self.header.cells]

    @cached_property
    def _plain_headings(self) -> list[str]:
        return list(map(plain_heading, self.headings))

    def column(self, *names: str) -> int | None:
        return next((i for i, heading in enumerate(self._plain_headings) if heading in names), None)

    def fault(self, message: str, row: SheetRow | None = None) -> InputError:
        return InputError(f"{self.sheet.name}:{(row or self.header).line}: {message}")

    @cached_property
    def points_row(self) -> SheetRow | None:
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
        if any(map(_BLACKBOARD_COLUMN.search, self.headings)) or (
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
            and not has("student")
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
            if "@" in self.rows[0][2]:
                columns.setdefault("email", 2)
                if not columns.keys() & {"first", "last"}:
                    columns.setdefault("name", 1)
        if self.lms == BLACKBOARD and "login" not in columns:
            if self._in_blackboard_order():
                return columns | {role: index for index, role in enumerate(_BLACKBOARD_ORDER)}
            if not columns.keys() - {""}:
                raise self.fault(
                    "this is a Blackboard gradebook, but its column of usernames was not "
                    "recognised. Download it with the course's language set to English."
                )
        return columns

    def _in_blackboard_order(self) -> bool:
        """Whether the first headings are unknown or as expected, and the third has usernames."""
        for role, heading in zip(_BLACKBOARD_ORDER, self.headings, strict=False):
            if (
                _BLACKBOARD_COLUMN.search(heading)
                or _ROLES.get(plain_heading(heading), role) != role
            ):
                return False
        logins = [row[_BLACKBOARD_ORDER.index("login")] for row in self.rows]
        well_formed = all(re.fullmatch(r"[\w.@-]+", login, re.ASCII) for login in logins)
        return well_formed and len(set(logins)) == len(logins)

    def identifies(self, column: int) -> bool:
        return column < len(self.headings) and self._plain_headings[column] in _ROLES

    def _identifier(self, row: SheetRow, role: str) -> str:
        """Read an id without what protects its zeros: Brightspace's #, Excel's ' or ="..."."""
        value = row[self._columns.get(role)]
        value = value.removeprefix("#") if self.lms == BRIGHTSPACE else value.removeprefix("'")
        return value[2:-1] if re.fullmatch(r'=".*"', value) else value

    def _person(self, row: SheetRow) -> Person | None:
        for role, column in self._columns.items():
            if role and len(row[column]) > MOST_NAME_LENGTH:
                raise self.fault(
                    f"this name or id has {len(row[column]):,} characters, and the most is "
                    f"{MOST_NAME_LENGTH}. Shorten it, or look for a quote that is not closed.",
                    row,
                )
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
            or (plain_heading(student) in _SUMMARY_ROWS and student == name)
            or (self.lms == CANVAS and name in ("Student, Test", "Test Student"))
        ):
            return None
        return Person(
            student, name, {k: v for k, v in ids.items() if v}, tuple(filter(None, labels))
        )

    @cached_property
    def people(self) -> dict[str, Member]:
        """Everyone in the table, by their `student`."""
        found: dict[str, Member] = {}
        for row in self.rows:
            repeats_header = all(row[i] == self.header[i] for i in range(len(self.headings)))
            person = None if repeats_header else self._person(row)
            if not person:
                continue
            if self.lms == PLAIN and any(cell.text for cell in row.cells[len(self.headings) :]):
                raise self.fault(
                    "more cells than headings. "
                    f"Put quotes round text with `{self.delimiter}` in it.",
                    row,
                )
            earlier, rows = found.setdefault(person.student, Member(person, []))
            if earlier != person:
                message = f"{person.student} is also someone else's id, on line {rows[0].line}."
                raise self.fault(f"{message} Correct one.", row)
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
            if any(_BLACKBOARD_COLUMN.search(cell.text) for cell in row.cells[1:]):
                known += 1
            candidates.append(_PossibleHeader(known, index, len(row.cells), delimiter))
    if candidates:
        # The header has the most headings that we know. Then the earliest wins, then the widest.
        best = max(candidates, key=lambda row: (row.known_headings, -row.position, row.width))
        header, *rows = list(source.rows(best.delimiter))[best.position :]
        table = Table(source, best.delimiter, header, rows)
        if any(len(heading) > _MOST_HEADING_LENGTH for heading in table.headings):
            raise table.fault(
                f"a heading has over {_MOST_HEADING_LENGTH:,} characters. "
                "Shorten it, or look for a quote that is not closed."
            )
        if best.known_headings or table.lms == MOODLE:
            return table
    raise InputError(
        f"{source.name}:1: no header was found, or none of its headings is known. "
        "Give it headings such as id,name,email."
    )
