"""A file or a folder for each student, named after them. Cloned repositories are this too."""

import re

from grader.common.text import shared_start
from grader.intake.entries import Entry, by_top
from grader.intake.layouts.common import Found, renamed
from grader.intake.person import Person
from grader.intake.submission import Handin

NAME = "a file or folder per student"
_TEACHERS = re.compile(
    r"(?i)(readme|license|notes|requirements)(\.(md|txt|rst))?|.*\.(csv|tsv|xlsx?|ya?ml|json|toml)"
)


def _is_file(under: list[Entry]) -> bool:
    return len(under) == 1 and len(under[0].parts) == 1 and not under[0].is_folder


def student_of(top: str, under: list[Entry]) -> str:
    return re.sub(r"(?i)(\.py\.txt|\.tar\.gz|\.[a-z0-9]+)$", "", top) if _is_file(under) else top


def read(entries: list[Entry], file_name: str) -> Found:
    handins: dict[str, Handin] = {}
    strays: list[Entry] = []
    for top, under in by_top(entries).items():
        is_file = _is_file(under)
        if is_file and _TEACHERS.fullmatch(top):
            strays += under
            continue
        student = student_of(top, under)
        handin = handins.setdefault(student, Handin(Person(student, labels=(student,))))
        handin.entries += under if is_file else renamed(under, "") or under
    return Found(list(handins.values()), strays)


def _login_starts(handins: list[Handin]) -> list[int]:
    """Find where a login may start: after any hyphen that all share, as one may be in `sam-1`."""
    shared = shared_start([handin.person.student for handin in handins])
    return [hyphen.end() for hyphen in re.finditer("-", shared)] if len(handins) > 1 else []


def named_like_repositories(handins: list[Handin]) -> bool:
    return bool(_login_starts(handins))


def as_repositories(handins: list[Handin]) -> None:
    """Label each hand-in with its possible logins. GitHub Classroom writes ASSIGNMENT-LOGIN."""
    starts = _login_starts(handins)
    for handin in handins:
        student = handin.person.student
        handin.person = Person(student, labels=(student, *(student[start:] for start in starts)))
