"""D2L Brightspace: `USER-ASSIGNMENT - NAME - TIME`, as a folder or in front of each file's name."""

import re
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from grader.intake import times
from grader.intake.entries import Entry
from grader.intake.layouts.common import Found, latest, recognise, renamed, told_apart
from grader.intake.person import Person
from grader.intake.submission import Handin

NAME = "Brightspace"
_PARTICLES = ("al", "da", "de", "del", "di", "du", "el", "la", "le", "van", "von")
_TOP = re.compile(
    r"(\d+)-(\d+) - (.+?) ?- ((?:\w+\.? \d\d?|\d\d? \w+\.?),? \d{4}) "
    r"(\d\d?)[_:]?(\d\d)\s?([AaPp][Mm])?(?: - (.+))?",
    re.S,
)


@dataclass(frozen=True)
class BrightspaceUpload:
    numbers: tuple[str, str]
    name: str
    time: datetime
    file: str


def _time(date: str, hour: int, minute: int, half: str) -> datetime | None:
    """Make a time on "Mar 2, 2026" or "2 March 2026". `half` is empty on a 24-hour clock."""
    first, second, year = (word.rstrip(".,") for word in date.split())
    day, month = (first, second) if first.isdigit() else (second, first)
    return times.from_parts(int(year), month, int(day), hour, minute, half)


def parse(top: str) -> BrightspaceUpload | None:
    if parts := _TOP.fullmatch(top):
        first, second, name, date, hour, minute, half, file = parts.groups("")
        if time := _time(date, int(hour), int(minute), half):
            return BrightspaceUpload((first, second), name.strip(), time, file)
    return None


def _person(user: str, name: str) -> Person:
    """Make a person of an id and a name, in front of which some sites put the username."""
    first, _, rest = name.partition(" ")
    if " " in rest and first == first.lower() and first.isascii() and first not in _PARTICLES:
        return Person(user, rest, {"brightspace": user, "login": first})
    return Person(user, name, {"brightspace": user})


def read(entries: list[Entry], file_name: str) -> Found | None:
    found = recognise(entries, parse)
    if not found:
        return None
    uploads = [upload for upload, _ in found.uploads]
    # Sources disagree on which number is the student's. It is the one that varies.
    first_is_shared = len({upload.numbers[0] for upload in uploads}) == 1
    several_students = len({upload.name for upload in uploads}) > 1
    which = 1 if first_is_shared and several_students else 0
    attempts: dict[tuple[str, datetime], Handin] = {}
    numbers = defaultdict(set)
    people = told_apart([_person(upload.numbers[which], upload.name) for upload in uploads])
    for person, (upload, under) in zip(people, found.uploads, strict=True):
        attempt = Handin(person, submitted_at=upload.time)
        attempt = attempts.setdefault((person.student, upload.time), attempt)
        attempt.entries += renamed(under, upload.file)
        numbers[person.student].add("-".join(upload.numbers))
    handins = latest(attempts.values(), numbers)
    return Found(handins, [entry for entry in found.strays if entry.name != "index.html"])
