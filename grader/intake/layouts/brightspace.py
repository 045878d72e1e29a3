"""D2L Brightspace: `USER-ASSIGNMENT - NAME - TIME`, as a folder or in front of each file's name."""

import re
from dataclasses import dataclass
from datetime import datetime

from grader.intake.entries import Entry
from grader.intake.layouts.common import Found, Sent, latest, recognise, renamed, told_apart
from grader.intake.person import Person
from grader.intake.times import english_time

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


def parse(top: str) -> BrightspaceUpload | None:
    if parts := _TOP.fullmatch(top):
        first, second, name, date, hour, minute, half, file = parts.groups("")
        if time := english_time(f"{date} {hour}:{minute} {half}"):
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
    people = told_apart([_person(upload.numbers[which], upload.name) for upload in uploads])
    handins = latest(
        Sent(person, upload.time, "-".join(upload.numbers), renamed(under, upload.file))
        for person, (upload, under) in zip(people, found.uploads, strict=True)
    )
    return Found(handins, [entry for entry in found.strays if entry.name != "index.html"])
