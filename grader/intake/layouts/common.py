"""What the layouts share."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import datetime
from typing import Generic, NamedTuple, TypeVar

from grader.common.notes import note
from grader.intake.entries import Entry, by_top
from grader.intake.kinds import Intake
from grader.intake.person import Person
from grader.intake.submission import Handin

T = TypeVar("T")


class Found(NamedTuple):
    handins: list[Handin]
    strays: list[Entry]
    """Entries that belong to nobody."""


class Recognised(NamedTuple, Generic[T]):
    uploads: list[tuple[T, list[Entry]]]
    """What each top-level name says, with the entries under that name."""
    strays: list[Entry]


def has_code(entries: list[Entry]) -> bool:
    return any(re.search(r"(?i)\.(py|ipynb|zip)$", entry.name) for entry in entries)


def recognise(
    entries: list[Entry], parse: Callable[[str], T | None], sure: bool = True
) -> Recognised[T] | None:
    """Sort entries into those under a top-level name that parses, and those left over.

    Unless one such name makes us `sure`, they have to be at least half of the code.
    """
    parsed, strays, rivals = [], [], 0
    for top, under in by_top(entries).items():
        if (name := parse(top)) is not None:
            parsed.append((name, under))
        else:
            strays += under
            if has_code(under):
                rivals += 1
    return Recognised(parsed, strays) if parsed and (sure or len(parsed) >= rivals) else None


def renamed(entries: list[Entry], file: str) -> list[Entry]:
    """The entries with `file` for their top-level name, or without one if that is empty."""
    top = (file,) if file else ()
    return [entry.at(*top, *entry.parts[1:]) for entry in entries if top or entry.parts[1:]]


def told_apart(people: list[Person]) -> list[Person]:
    """Where different names have one number, each name becomes a student of its own."""
    names = defaultdict(set)
    for person in people:
        names[person.student].add(person.name)
    return [
        replace(person, student=f"{person.student} ({person.name})")
        if len(names[person.student]) > 1
        else person
        for person in people
    ]


class Sent(NamedTuple):
    """A part of an attempt, in a download that has all the attempts."""

    person: Person
    time: datetime
    label: str
    """The start of its name, which should be the same in all of a student's attempts."""
    entries: list[Entry]


def latest(parts: Iterable[Sent]) -> list[Handin]:
    """Keep each student's last attempt, with a doubt if the LMS has several labels for them."""
    by_student: dict[str, list[Handin]] = defaultdict(list)
    labels = defaultdict(set)
    for person, time, label, entries in sorted(parts, key=lambda part: part.time):
        attempts = by_student[person.student]
        if not attempts or attempts[-1].submitted_at != time:
            attempts.append(Handin(person, submitted_at=time))
        attempts[-1].entries += entries
        labels[person.student].add(label)
    for student, (*earlier, last) in by_student.items():
        if len(labels[student]) > 1:
            last.doubts.append(note(Intake.MIXED_ATTEMPTS, *sorted(labels[student])))
        if earlier:
            last.other_attempts = tuple(a.submitted_at for a in earlier if a.submitted_at)
            last.notes.append(note(Intake.LATEST_ATTEMPT, len(earlier) + 1))
            if not has_code(last.entries) and any(has_code(a.entries) for a in earlier):
                last.notes.append(note(Intake.EARLIER_HAS_CODE))
    return [each[-1] for each in by_student.values()]
