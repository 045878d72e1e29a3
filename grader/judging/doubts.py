"""Gather every guess of a run into one list, so that none is made in silence."""

from dataclasses import dataclass

from grader.classlist.classwork import Classwork
from grader.judging.grades import Grade
from grader.judging.key import AnswerKey
from grader.notes import Note


@dataclass(frozen=True)
class Doubt:
    note: Note
    grade: Grade | None = None
    """Whose it is. None for a doubt about the exercise or the whole class."""


def about(grade: Grade) -> list[Note]:
    handin = grade.submission.handin
    held = [handin.held] if handin.held else []
    return [*held, *handin.doubts, *grade.doubts]


def gather(key: AnswerKey, work: Classwork, grades: list[Grade]) -> list[Doubt]:
    general = [Doubt(note) for note in work.doubts]
    return general + [Doubt(note, grade) for grade in grades for note in about(grade)]
