"""Decide when two lists mean the same person."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from grader.intake.person import ID_KINDS, Person


def fold(identifier: str) -> str:
    return unicodedata.normalize("NFKC", identifier).strip().casefold()


def _words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", fold(name))
    return re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f'\u2019]", "", letters))


def _spellings(name: str) -> set[str]:
    """The name run together from each word on, so "Quill, Ada" meets "Ada Quill" and "quillada"."""
    words = _words(name)
    return {"".join(words[start:] + words[:start]) for start in range(len(words))}


def _identifiers(person: Person) -> set[tuple[str, str]]:
    known = {(kind, fold(value)) for kind, value in person.ids.items()}
    return known | {(kind, fold(label)) for label in person.labels for kind in ID_KINDS}


def _names(person: Person) -> set[str]:
    """Each way to write the name as it stands, for looking up among `_spellings`."""
    names = [person.name] if person.name else person.labels
    return {"".join(_words(name)) for name in names} - {""}


def _contradict(one: Person, other: Person) -> bool:
    # People have several addresses, so two emails that differ prove nothing.
    shared = one.ids.keys() & other.ids.keys() - {"email"}
    return any(fold(one.ids[kind]) != fold(other.ids[kind]) for kind in shared)


def _coincidence(one: Person, other: Person) -> bool:
    """Where a number may not be the student's id, the names have to have a word in common too.

    Moodle puts a group's id where a participant's goes, and Brightspace's numbers are undocumented.
    """
    if not one.ids.keys() & {"moodle", "brightspace"} or not one.name or not other.name:
        return False
    ours, theirs = ({w for w in _words(p.name) if not w.isdigit()} for p in (one, other))
    return not ours & theirs


@dataclass(frozen=True)
class Matching:
    pairs: dict[int, int]
    """From a position in the first list to one in the second."""
    doubtful: dict[int, set[int]]
    """Those left unmatched because there was more than one way, and who they might be."""


def match(people: Sequence[Person], roster: Sequence[Person]) -> Matching:
    """By id, login or email; then by name, where it is unique on both sides. Never by guess."""
    by_identifier: dict[tuple[str, str], set[int]] = defaultdict(set)
    by_name: dict[str, set[int]] = defaultdict(set)
    for row, person in enumerate(roster):
        for identifier in _identifiers(person):
            by_identifier[identifier].add(row)
        for spelling in _spellings(person.name):
            by_name[spelling].add(row)

    identified, named = {}, {}
    for index, person in enumerate(people):
        rows = {row for key in _identifiers(person) for row in by_identifier.get(key, ())}
        namesakes = {row for name in _names(person) for row in by_name.get(name, ())}
        namesakes = {row for row in namesakes if not _contradict(person, roster[row])}
        # An id of a known kind outranks a label that happens to equal it, and any name.
        sure = {row for row in rows if person.ids.items() & roster[row].ids.items()}
        rows = {row for row in sure or rows if not _coincidence(person, roster[row])}
        if rows and not sure and person.name and namesakes and not rows & namesakes:
            named[index] = rows | namesakes  # The number says one student, and the name another.
        elif rows:
            identified[index] = rows
        elif namesakes:
            named[index] = namesakes

    pairs, doubtful = {}, {}
    # A row that two people claim goes to neither. Claims by id are settled before any by name.
    claims: Counter[int] = Counter()
    for found in (identified, named):
        claims.update(row for rows in found.values() for row in rows)
        for index, rows in found.items():
            if len(rows) == 1 and claims[min(rows)] == 1:
                pairs[index] = min(rows)
            else:
                doubtful[index] = rows
    return Matching(pairs, doubtful)
