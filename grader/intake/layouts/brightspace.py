"""D2L Brightspace: `USER-ASSIGNMENT - NAME - TIME`, as a folder or in front of each file's name."""

import re
from dataclasses import dataclass
from datetime import datetime

from grader.classlist.people import Person
from grader.classlist.times import english_time
from grader.intake.entries import Entry
from grader.intake.layouts.common import Found, latest, recognise, renamed
from grader.intake.submission import Handin

NAME = "Brightspace"
_PARTICLES = ("al", "da", "de", "del", "di", "du", "el", "la", "le", "van", "von")
_TOP = re.compile(
    r"(\d+)-(\d+) - (.+?) ?- ((?:\w+\.? \d\d?|\d\d? \w+\.?),? \d{4}) "
    r"(\d\d?)[_:]?(\d\d)\s?([AaPp][Mm])?(?: - (.+))?",
    re.S,
)


@dataclass(frozen=True)
class Upload:
    numbers: tuple[str, str]
    name: str
    time: datetime
    file: str


def parse(top: str) -> Upload | None:
    if parts := _TOP.fullmatch(top):
        first, second, name, day, hour, minute, half, file = parts.groups("")
        if time := english_time(f"{day} {hour}:{minute} {half}"):
            return Upload((first, second), name.strip(), time, file)
    return None


def _person(user: str, name: str) -> Person:
    """Some sites put the username first."""
    first, _, rest = name.partition(" ")
    if " " in rest and first == first.lower() and first.isascii() and first not in _PARTICLES:
        return Person(user, rest, {"brightspace": user, "login": first})
    return Person(user, name, {"brightspace": user})


def read(entries: list[Entry], file_name: str) -> Found | None:
    found = recognise(entries, parse)
    if not found:
        return None
    uploads = [upload for upload, _ in found[0]]
    # Sources disagree on which number is the student's. It is the one that varies.
    which = int(len({u.numbers[0] for u in uploads}) == 1 and len({u.name for u in uploads}) > 1)
    attempts: dict[tuple[str, datetime], Handin] = {}
    for upload, under in found[0]:
        user = upload.numbers[which]
        attempt = Handin(_person(user, upload.name), submitted_at=upload.time)
        attempts.setdefault((user, upload.time), attempt).entries += renamed(under, upload.file)
    return latest(list(attempts.values())), [
        entry for entry in found[1] if entry.name != "index.html"
    ]
