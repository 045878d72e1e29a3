"""A file or a folder for each student, named after them. Cloned repositories are this too."""

import os
import re

from grader.intake.entries import Entry
from grader.intake.layouts.common import Found, by_top, renamed
from grader.intake.person import Person
from grader.intake.submission import Handin

NAME = "a file or folder per student"
_TEACHERS = re.compile(
    r"(?i)(readme|license|notes|requirements)(\.(md|txt|rst))?|.*\.(csv|tsv|xlsx?|ya?ml|json|toml)"
)


def read(entries: list[Entry], file_name: str) -> Found:
    handins: dict[str, Handin] = {}
    strays: list[Entry] = []
    for top, under in by_top(entries).items():
        is_file = len(under) == 1 and len(under[0].parts) == 1 and not under[0].is_folder
        if is_file and _TEACHERS.fullmatch(top):
            strays += under
            continue
        student = re.sub(r"(?i)(\.py\.txt|\.tar\.gz|\.[a-z0-9]+)$", "", top) if is_file else top
        handin = handins.setdefault(student, Handin(Person(student, labels=(student,))))
        handin.entries += under if is_file else renamed(under, "") or under
    return Found(list(handins.values()), strays)


def as_repositories(handins: list[Handin]) -> None:
    """GitHub Classroom names them ASSIGNMENT-LOGIN, so the end of each name may be a login."""
    shared = os.path.commonprefix([handin.person.student for handin in handins])
    start = shared.rfind("-") + 1
    for handin in handins:
        student = handin.person.student
        if start and len(handins) > 1:
            handin.person = Person(student, labels=(student, student[start:]))
