"""Each student's result, as a run stored it in run.json."""

from dataclasses import dataclass, fields, replace
from fractions import Fraction
from pathlib import Path
from typing import Any

from grader.intake.person import Person
from grader.judging.grades import Status
from grader.reports.files import folder


@dataclass(frozen=True)
class Stored:
    """A student's row of run.json."""

    person: Person
    status: Status
    share: Fraction | None
    in_doubt: bool = False

    def exported_share(self, zeros: bool) -> Fraction | None:
        """Give the share to export. With `zeros`, no work is 0, unless the work may be here."""
        no_work = self.status in (Status.MISSING, Status.UNREADABLE, Status.AMBIGUOUS)
        if self.share is None and zeros and no_work and not self.in_doubt:
            return Fraction(0)
        return self.share


@dataclass(frozen=True)
class Results:
    """One exercise's results folder."""

    home: Path
    title: str
    max_score: Fraction
    students: list[Stored]
    files: list[Path]


def _person(row: dict[str, Any]) -> Person:
    """Read back what `vars` wrote. Earlier releases wrote only some of the fields."""
    known = {field.name: row[field.name] for field in fields(Person) if field.name in row}
    return replace(Person(**known), labels=tuple(row["labels"]))


def read(path: Path) -> Results:
    """Read a results folder, given the folder or any file in it."""
    home = path.parent if path.is_file() else path
    record = folder.read_record(home)
    students, max_score = [], Fraction(record["max_score"])
    for row in record["students"]:
        share = None if row["score"] is None else Fraction(row["score"]) / max_score
        students.append(Stored(_person(row), Status(row["status"]), share, row["in_doubt"]))
    files = [home / name for name in (folder.RECORD, folder.CACHE, *record["files"])]
    return Results(home, record["exercise"]["title"], max_score, students, files)
