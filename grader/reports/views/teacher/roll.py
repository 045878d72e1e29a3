"""Put students in order of name, and say what the report's search finds them by."""

import re
import unicodedata
from collections.abc import Iterable

from grader.intake.person import Person
from grader.judging.grades import Grade

PLAIN_LETTERS = {
    "ø": "o",
    "ł": "l",
    "đ": "d",
    "ð": "d",
    "ħ": "h",
    "ŧ": "t",
    "ß": "ss",
    "þ": "th",
    "æ": "ae",
    "œ": "oe",
    "\N{LATIN SMALL LETTER DOTLESS I}": "i",
    "\N{GREEK SMALL LETTER FINAL SIGMA}": "\N{GREEK SMALL LETTER SIGMA}",
    "\N{MODIFIER LETTER APOSTROPHE}": "'",
    "\N{MODIFIER LETTER TURNED COMMA}": "'",
}
"""Letters that Unicode does not split into a plain letter and an accent."""


def _natural(name: str) -> list[tuple[int, str]]:
    """A sort key that ignores accents and case, and puts 2 before 10."""
    letters = unicodedata.normalize("NFKD", name).lower()
    plain = "".join(PLAIN_LETTERS.get(c, c) for c in letters if not unicodedata.combining(c))
    key = []
    for words, digits in re.findall(r"([^0-9]*)0*([0-9]*)", plain):
        key += [(0, words), (len(digits), digits)]
    return key


def by_name(grades: Iterable[Grade]) -> list[Grade]:
    def key(grade: Grade) -> tuple[list[tuple[int, str]], ...]:
        return _natural(grade.person.name or grade.person.student), _natural(grade.person.student)

    return sorted(grades, key=key)


def other_ids(person: Person) -> str:
    """The ids that the table does not show, but that its search should find."""
    ids = {*person.ids.values(), *person.labels} - {person.student, person.name}
    return " ".join(sorted(ids))
