"""Moodle: `NAME_PARTICIPANT_assignsubmission_file`, as a folder or in front of each file's name."""

import re

from grader.intake.entries import Entry
from grader.intake.layouts.common import Found, recognise, renamed, told_apart
from grader.intake.person import Person
from grader.intake.submission import Handin

NAME = "Moodle"
_TOP = re.compile(r"(?P<name>.*?)(?:_(?P<id>\d*))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?", re.S)


def parse(top: str) -> tuple[Person, str] | None:
    parts = _TOP.fullmatch(top)
    if not parts:
        return None
    name, participant = parts["name"].replace("_", " ").strip(), parts["id"]
    if re.fullmatch(r"(Participant|Teilnehmer\W*in) ?\d*", name):  # Blind marking.
        name = ""
    person = Person(
        participant or name or top, name, {"moodle": participant} if participant else {}
    )
    return person, parts["file"] or ""


def read(entries: list[Entry], file_name: str) -> Found | None:
    found = recognise(entries, parse)
    if not found:
        return None
    handins: dict[str, Handin] = {}
    people = told_apart([person for (person, _), _ in found.uploads])
    for person, ((_, file), under) in zip(people, found.uploads, strict=True):
        handin = handins.setdefault(person.student, Handin(person))
        handin.entries += renamed(under, file)
        if person.ids:
            # Moodle reads only the id. The final underscore suits old releases and new ones.
            name = re.sub(r"[^\w -]|_", " ", person.name).strip(" -") or "Participant"
            folder = f"{name}_{person.ids['moodle']}_assignsubmission_file_"
            handin.feedback_paths = {"feedback.html": f"{folder}/feedback"}
    return Found(list(handins.values()), found.strays)
