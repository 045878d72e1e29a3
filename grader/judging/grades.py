"""One student's row, with everything that the reports say about it."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from fractions import Fraction

from grader.classlist.people import Person
from grader.execution.unit import Observation, Source
from grader.exercise.model import Case
from grader.intake.submission import Submission
from grader.judging.scoring import Score
from grader.judging.verdicts import Result


class Status(StrEnum):
    GRADED = "graded"
    LOAD_ERROR = "load_error"
    MISSING = "missing"
    EXCUSED = "excused"
    UNREADABLE = "unreadable"
    AMBIGUOUS = "ambiguous"
    GRADER_ERROR = "grader_error"


@dataclass(frozen=True)
class Example:
    """A failed case that may be shown to the student."""

    case: Case
    expected: Observation
    seen: Observation
    result: Result


@dataclass(frozen=True)
class Adjustment:
    reason: str
    points: Fraction


@dataclass(frozen=True)
class Grade:
    submission: Submission
    status: Status
    notes: tuple[str, ...] = ()
    """For the student as well as the teacher, so nothing here comes from a hidden case."""
    teacher_notes: tuple[str, ...] = ()
    raw: Score | None = None
    score: Fraction | None = None
    adjustments: tuple[Adjustment, ...] = ()
    submitted_at: datetime | None = None
    results: tuple[Result, ...] = ()
    failed_cases: int = 0
    """Among those that ran."""
    mistakes: tuple[str, ...] = ()
    example: Example | None = None
    example_line: str = ""
    errors: tuple[Example, ...] = ()
    """A case for each further kind of error, timeout or crash."""
    source: Source = Source()  # noqa: RUF009 - frozen.
    missing_packages: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()

    @property
    def person(self) -> Person:
        return self.submission.handin.person
