"""The overrides that suit a student's status, as text to paste into overrides.yaml."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

import yaml

from grader.common.points import points_text
from grader.judging.grades import Grade, Status
from grader.judging.key import AnswerKey
from grader.judging.kinds import Grading
from grader.protocol.kinds import Running

_PLAIN = re.compile(r"[A-Za-z_][A-Za-z0-9_./-]*")
_MOST_CHOICES = 10


@dataclass(frozen=True)
class Remedy:
    purpose: str
    yaml: str


def _scalar(value: str) -> str:
    """Write text as one line of YAML, with nothing invisible that the clipboard would alter."""
    if _PLAIN.fullmatch(value):
        return value
    as_it_is = value.isprintable()
    return yaml.safe_dump(value, default_style='"', allow_unicode=as_it_is, width=math.inf).strip()


def _files(grade: Grade) -> list[str]:
    """The files that could be the solution."""
    files = grade.submission.files
    several = (each for each in grade.notes if each.kind is Running.SEVERAL_FILES)
    named = [name for each in several for name in each.lists["files"]]
    return [name for name in named if name in files] or list(files)


def _renamings(key: AnswerKey, grade: Grade) -> list[dict[str, str]]:
    """Ways to take the student's own names for the missing ones. The nearest go together."""
    nearest, guesses = {}, []
    for fault in (grade.load_fault, *grade.unusable.values()):
        if not fault or fault.kind not in (Running.NEAR_NAME, Running.OTHER_NAMES):
            continue
        ours = fault.fields["name"]
        if ours not in key.job.functions:
            continue
        if fault.kind is Running.NEAR_NAME:
            if fault.fields["nearest"].isidentifier():  # An override cannot name a method.
                nearest[ours] = fault.fields["nearest"]
        else:
            defined = (name.removeprefix("class ") for name in fault.lists["defined"])
            others = (name for name in defined if name not in key.job.functions)
            guesses += [{ours: theirs} for theirs in others]
    return [nearest] if nearest else guesses


def _choices(key: AnswerKey, grade: Grade) -> Iterator[tuple[str, str, str]]:
    """Yield the purpose, the setting and the reason of each override that suits the grade."""
    held = grade.submission.handin.held
    if held and held.kind is Grading.SANDBOX_LACKS:
        return  # Choosing a file would not help, and the note says what would.
    if grade.status is Status.AMBIGUOUS:
        for file in _files(grade)[:_MOST_CHOICES]:
            yield f"To grade {file}", f"file: {_scalar(file)}", "This file is the solution"
    for renaming in _renamings(key, grade)[:_MOST_CHOICES]:
        purpose = " and ".join(f"{theirs} as {ours}" for ours, theirs in renaming.items())
        pairs = ", ".join(f"{_scalar(ours)}: {_scalar(name)}" for ours, name in renaming.items())
        yield f"To grade {purpose}", f"function: {{{pairs}}}", "Only the name was wrong"
    if grade.status is Status.MISSING:
        yield "To excuse this student", "excused: true", "Excused by the teacher"
    score = "0" if grade.score is None else points_text(grade.score)
    yield "To set the score, change the number", f"score: {score}", "Marked by hand"


def of(key: AnswerKey, grade: Grade) -> list[Remedy]:
    """The overrides to offer for a grade, the likeliest first."""
    student = _scalar(grade.person.student)
    return [
        Remedy(purpose, f"{student}:\n  {setting}\n  reason: {reason}\n")
        for purpose, setting, reason in _choices(key, grade)
    ]
