"""Name the students in the class report: their order, their labels and their pages' names."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from grader.classlist.kinds import Classlist
from grader.classlist.personal_names import run_together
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
_LATE = (Classlist.DAYS_LATE, Classlist.MARKED_LATE, Classlist.NO_FLAT_PENALTY)
_RESERVED_ON_WINDOWS = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")


def page_names(students: list[str]) -> dict[str, str]:
    """A page name for each student that is safe, and distinct even where case is ignored."""
    plain = {
        s: re.sub(r"[^\w .,@+()'-]|^[ .+@-]", "_", s).encode()[:150].decode(errors="ignore")
        for s in students
    }
    key = {s: unicodedata.normalize("NFKC", name).casefold() for s, name in plain.items()}
    uses = Counter(key.values())
    names = {}
    for student, name in plain.items():
        if name != student or uses[key[student]] > 1 or _RESERVED_ON_WINDOWS.fullmatch(name):
            digest = hashlib.sha256(student.encode(errors="replace")).hexdigest()
            name = f"{name.replace('.', '_')}~{digest[:8]}"
        names[student] = f"{name}.html"
    return names


def told_apart(grades: list[Grade]) -> dict[str, str]:
    """What to call each student: their name, with their id if a classmate's looks the same."""
    names = {g.person.student: g.person.name or g.person.student for g in grades}
    looks = {student: run_together(name) for student, name in names.items()}
    uses = Counter(looks.values())
    return {
        student: f"{name} ({student})" if uses[looks[student]] > 1 and name != student else name
        for student, name in names.items()
    }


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


def is_late(grade: Grade) -> bool:
    """Whether lateness cost points, or the LMS marked the work late and no penalty is set."""
    notes = *(each.reason for each in grade.adjustments), *grade.teacher_notes, *grade.doubts
    return any(each.kind in _LATE for each in notes)


def other_ids(person: Person) -> str:
    """The ids that the table does not show, but that its search should find."""
    ids = {*person.ids.values(), *person.labels} - {person.student, person.name}
    return " ".join(sorted(ids))
