"""One student's row, with everything that the reports say about it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from fractions import Fraction

from grader.common.notes import Note
from grader.exercise.model import Case, Group
from grader.intake.person import Person
from grader.intake.submission import Submission
from grader.judging.scoring import Score
from grader.judging.verdicts import Judgement
from grader.protocol.job import Called, Loading, Observation, Source, Transcript
from grader.protocol.steps import Step


class Status(StrEnum):
    GRADED = "graded"
    LOAD_ERROR = "load_error"
    MISSING = "missing"
    EXCUSED = "excused"
    UNMARKED = "unmarked"
    UNREADABLE = "unreadable"
    AMBIGUOUS = "ambiguous"
    GRADER_ERROR = "grader_error"


@dataclass(frozen=True)
class Example:
    """A failed case that may be shown to the student."""

    case: Case
    expected: Transcript
    seen: Transcript
    judgement: Judgement
    mistake: str = ""
    """The named mistake that this case shows, if any."""
    trace: tuple[Called, ...] = ()
    """The student's calls in the step that failed. One with no `call` counts those left out."""

    @property
    def step(self) -> Step:
        """The step that went wrong."""
        return self.case.steps[self.judgement.step]

    @property
    def wanted(self) -> Observation:
        """What the reference did at that step."""
        return self.expected.observations[self.judgement.step]

    @property
    def given(self) -> Observation:
        """What the student's code did at that step. It is empty for a case that was stopped."""
        return next(iter(self.seen.observations[self.judgement.step :]), Observation())

    @property
    def has_failing_step(self) -> bool:
        """Whether one step went wrong. A case that was stopped or broke a rule fails as a whole."""
        return bool(self.seen.observations) and not self.seen.breach

    @property
    def steps_to_failure(self) -> tuple[Step, ...]:
        """The steps up to the one that went wrong, or all of them if the case fails as a whole."""
        steps = self.case.steps
        return steps[: self.judgement.step + 1] if self.has_failing_step else steps


@dataclass(frozen=True)
class Fix:
    """A small change with which the submission was seen to pass every visible case."""

    file: str
    lines: tuple[int, ...]
    """The student's own lines that change."""
    fixed: str
    """The file's text with the change made."""
    kinds: tuple[str, ...]
    """The kind of each edit."""
    full_marks: bool
    """It passed the hidden cases too, so this is for the teacher only."""
    only: tuple[str, ...] = ()
    """When other visible cases still fail: the names whose visible cases all pass with it."""
    gaps: tuple[int, ...] = ()
    """The student's lines after which it adds code. The top of the file is 0."""
    is_borrowed: bool = False
    """`fixed` holds lines of a right solution, so no student may see it."""


@dataclass(frozen=True)
class Adjustment:
    reason: Note
    points: Fraction


@dataclass(frozen=True)
class Mark:
    """What a person gave in a manual group. It has no points until they do."""

    group: Group
    points: Fraction | None


@dataclass(frozen=True)
class Grade:
    submission: Submission
    status: Status
    notes: tuple[Note, ...] = ()
    """For the student as well as the teacher, so nothing here comes from a hidden case."""
    teacher_notes: tuple[Note, ...] = ()
    doubts: tuple[Note, ...] = ()
    """Guesses made in grading, for the teacher to check. The hand-in has its own."""
    load_fault: Note | None = None
    """Why the code could not be run. It is also the first note, and outlasts an override."""
    raw: Score | None = None
    marks: tuple[Mark, ...] = ()
    score: Fraction | None = None
    adjustments: tuple[Adjustment, ...] = ()
    submitted_at: datetime | None = None
    judgements: tuple[Judgement, ...] = ()
    failed_cases: tuple[int, ...] = ()
    """The index of each case that ran and did not pass."""
    slips: tuple[Note, ...] = ()
    """The names, signatures and imports that cost points. Hidden cases may have shown them."""
    paste_at: Note | None = None
    """Where in the student's file a snippet would run."""
    mistakes: tuple[str, ...] = ()
    examples: tuple[Example, ...] = ()
    """The smallest failing case, then the others that `examples.choose` finds worth showing."""
    fix: Fix | None = None
    source: Source = Source()  # noqa: RUF009 - frozen.
    missing_packages: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()

    @property
    def person(self) -> Person:
        return self.submission.handin.person

    @property
    def raw_score(self) -> Fraction | None:
        """The cases' points and the marks given by hand, before lateness and overrides."""
        if not self.raw or self.status is Status.UNMARKED:
            return None
        return self.raw.total + sum(mark.points or 0 for mark in self.marks)

    @property
    def unusable(self) -> dict[str, Note]:
        """Why each of the exercise's names that is missing or broken could not be tested."""
        return Loading(notes=self.notes).unusable

    @property
    def example(self) -> Example | None:
        return self.examples[0] if self.examples else None

    @property
    def all_doubts(self) -> list[Note]:
        """The doubts about the hand-in, then those from grading it."""
        handin = self.submission.handin
        held = [handin.held] if handin.held else []
        return [*held, *handin.doubts, *self.doubts]

    def plus(
        self,
        notes: Iterable[Note] = (),
        teacher_notes: Iterable[Note] = (),
        doubts: Iterable[Note] = (),
    ) -> "Grade":
        """A copy with more to say."""
        return replace(
            self,
            notes=(*self.notes, *notes),
            teacher_notes=(*self.teacher_notes, *teacher_notes),
            doubts=(*self.doubts, *doubts),
        )
