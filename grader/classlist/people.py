"""Decide when two lists mean the same person."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from grader.classlist import personal_names
from grader.classlist.personal_names import fold
from grader.intake.person import Person

_LABEL = "label"
"""Stands for the kind of an identifier whose kind is not known."""
_LASTING_KINDS = ("canvas", "school")
"""Nobody has two of these, whereas logins and addresses get shared and changed."""


@dataclass(frozen=True)
class Matching:
    pairs: dict[int, int]
    """From a position in the first list to one in the second."""
    by_name: set[int]
    """Those who were paired on their name alone."""
    doubtful: dict[int, set[int]]
    """Those left unmatched because there was more than one way, and who they might be."""
    similar: dict[int, set[int]]
    """Those who match nobody, and the rows whose names hold theirs as a part."""

    @property
    def candidates(self) -> dict[int, set[int]]:
        return self.similar | self.doubtful


class _Link(NamedTuple):
    """An identifier that a person shares with a row, and its kind on each side."""

    row: int
    value: str
    ours: str
    theirs: str

    @property
    def same_kind(self) -> bool:
        return self.ours == self.theirs != _LABEL


def _identifiers(person: Person) -> set[tuple[str, str]]:
    known = {(kind, fold(value)) for kind, value in person.ids.items()}
    return known | {(_LABEL, fold(label)) for label in person.labels}


def _numbered(person: Person, kind: str) -> set[str]:
    """Identifiers of this kind that cannot be a name, without the zeros that Excel drops."""
    values = (value for its_kind, value in _identifiers(person) if its_kind == kind)
    return {value.lstrip("0") for value in values if any(map(str.isdigit, value))}


def _contradict(one: Person, other: Person) -> bool:
    # People have several addresses, so two emails that differ prove nothing.
    shared = one.ids.keys() & other.ids.keys() - {"email"}
    return any(fold(one.ids[kind]) != fold(other.ids[kind]) for kind in shared)


def _two_people(one: Person, other: Person) -> bool:
    """Whether their best id differs, which no login or address that they share can outweigh."""
    for kind in _LASTING_KINDS:
        if kind in one.ids and kind in other.ids:
            return fold(one.ids[kind]).lstrip("0") != fold(other.ids[kind]).lstrip("0")
    return False


def _coincidence(one: Person, other: Person) -> bool:
    """Whether a shared number is chance: it may be no student's id, and the names share no word.

    Moodle puts a group's id where a participant's goes, and Brightspace's numbers are undocumented.
    """
    if not one.ids.keys() & {"moodle", "brightspace"} or not one.name or not other.name:
        return False
    ours, theirs = (
        {w for w in personal_names.words(p.name) if not w.isdigit()} for p in (one, other)
    )
    return not ours & theirs


class _Index:
    """The rows of the second list, to look up by identifier and by name."""

    def __init__(self, rows: Sequence[Person]) -> None:
        self.rows = rows
        self._by_identifier: dict[str, list[tuple[int, str]]] = defaultdict(list)
        self._by_name: dict[str, set[int]] = defaultdict(set)
        self._by_short_form: dict[str, set[int]] = defaultdict(set)
        for row, person in enumerate(rows):
            for kind, value in _identifiers(person):
                self._by_identifier[value].append((row, kind))
            for spelling in personal_names.spellings(person.name):
                self._by_name[spelling].add(row)
            for form in personal_names.short_forms(person.name):
                self._by_short_form[form].add(row)

    def links(self, person: Person) -> list[_Link]:
        """Find the rows that share an identifier with this person, keeping the best evidence."""
        links = [
            _Link(row, value, ours, theirs)
            for ours, value in _identifiers(person)
            for row, theirs in self._by_identifier.get(value, ())
            if (ours == theirs or _LABEL in (ours, theirs))
            and not _two_people(person, self.rows[row])
        ]
        # An id of a known kind outranks a label that happens to equal it.
        links = [link for link in links if link.same_kind] or links
        links = [link for link in links if not _coincidence(person, self.rows[link.row])]
        # An id that one row has outranks a login or an address that several have.
        holders = defaultdict(set)
        for link in links:
            holders[link.value].add(link.row)
        unique = [link for link in links if len(holders[link.value]) == 1]
        narrowed = {link.row for link in unique}
        return unique if all(rows & narrowed for rows in holders.values()) else links

    def namesakes(self, person: Person) -> set[int]:
        return self._look_up(self._by_name, person, [person.name] if person.name else person.labels)

    def partial_namesakes(self, person: Person) -> set[int]:
        written = [person.name] if person.name else person.labels
        return self._look_up(self._by_short_form, person, written)

    def rivals(self, person: Person) -> set[int]:
        """Find the rows with a one-word label as a part of their name.

        A file called `lina` spells "Li, Na" in full, but is as likely to be Lina Haddad's.
        """
        single = [label for label in person.labels if len(personal_names.words(label)) == 1]
        return set() if person.name else self._look_up(self._by_short_form, person, single)

    def _look_up(
        self, index: dict[str, set[int]], person: Person, written: Iterable[str]
    ) -> set[int]:
        rows = {row for name in written for row in index.get(personal_names.run_together(name), ())}
        return {row for row in rows if not _contradict(person, self.rows[row])}


def _chance_number(
    person: Person, link: _Link, row: Person, comparable: set[tuple[str, str]]
) -> bool:
    """Whether the school's number for one student seems to be the LMS's number for another."""
    return (
        link.value.isdigit()
        and not link.same_kind
        and (link.ours, link.theirs) not in comparable
        and personal_names.unrelated(person.name, row.name)
        and not personal_names.suggests_group(person.name)
    )


def _numbers_differ(person: Person, row: Person, comparable: set[tuple[str, str]]) -> bool:
    if not person.name:  # Then the label that was read as a name is all there is.
        return False
    both = ((_numbered(person, ours), _numbered(row, theirs)) for ours, theirs in comparable)
    return any(ours and theirs and not ours & theirs for ours, theirs in both)


def _claimants(*claims: dict[int, set[int]]) -> dict[int, set[int]]:
    by_row = defaultdict(set)
    for found in claims:
        for index, rows in found.items():
            for row in rows:
                by_row[row].add(index)
    return by_row


def _listed_twice(one: Person, other: Person) -> bool:
    """Whether two who have different ids of one row are one person, listed twice."""
    ours, theirs = ({value for _, value in _identifiers(person)} for person in (one, other))
    return not (
        ours & theirs or _contradict(one, other) or personal_names.unrelated(one.name, other.name)
    )


def match(
    people: Sequence[Person], roster: Sequence[Person], absent: Collection[int] = ()
) -> Matching:
    """Pair people with rows by id, login or email, then by a name that is unique on both sides.

    `absent` are the positions of people who handed in nothing. They claim a row as others do,
    but give way to a submission that has another of that row's ids.
    """
    rows_of = _Index(roster)
    links = [rows_of.links(person) for person in people]
    # The kinds of id that the two lists are seen to have in common, such as our label and their
    # school id. Two that differ then tell namesakes apart.
    comparable = {
        (link.ours, link.theirs)
        for person, found in zip(people, links, strict=True)
        for link in found
        if link.theirs != "email"
        and not personal_names.unrelated(person.name, roster[link.row].name)
    }

    identified, named, doubtful, similar = {}, {}, {}, {}
    for index, (person, found) in enumerate(zip(people, links, strict=True)):
        rows, namesakes = {link.row for link in found}, rows_of.namesakes(person)
        sure = any(link.same_kind for link in found)
        if rows and not sure and person.name and namesakes and not rows & namesakes:
            named[index] = rows | namesakes  # The number says one student, and the name another.
        elif rows:
            kept = {
                x.row for x in found if not _chance_number(person, x, roster[x.row], comparable)
            }
            if kept:
                identified[index] = kept
            else:
                doubtful[index] = rows
        elif namesakes:
            named[index] = namesakes
            rivals = rows_of.rivals(person) - namesakes
            if rivals or any(_numbers_differ(person, roster[r], comparable) for r in namesakes):
                doubtful[index] = namesakes | rivals
        elif partial := rows_of.partial_namesakes(person):
            similar[index] = partial

    for claimants in _claimants(identified).values():
        present = [index for index in claimants if index not in absent]
        for index in claimants.difference(present):
            if len(present) == 1 and _listed_twice(people[index], people[present[0]]):
                identified.pop(index, None)

    # A row that two people claim goes to neither. Claims by id are settled before any by name.
    pairs = {}
    for claims, by_row in (
        (identified, _claimants(identified)),
        (named, _claimants(identified, named)),
    ):
        for index, rows in claims.items():
            if index not in doubtful and len(rows) == 1 and len(by_row[min(rows)]) == 1:
                pairs[index] = min(rows)
            else:
                doubtful.setdefault(index, rows)
    return Matching(pairs, pairs.keys() & named.keys(), doubtful, similar)


def group_name(person: Person, row: Person | None) -> str:
    """The name on a submission, if it seems to be a group's whose members are not known.

    Canvas names a group's file after the group, with one member's id. `row` is that member.
    """
    if person.group or not person.ids.keys() & {"canvas", "moodle"}:
        return person.group
    if row and row.name and "canvas" in person.ids:
        return "" if personal_names.may_spell(person.name, row.name) else person.name
    return (
        person.name if not (row and row.name) and personal_names.suggests_group(person.name) else ""
    )
