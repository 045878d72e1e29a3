"""What needs the teacher's eye. The summary and the class report both show this one list."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from grader.common.files import shown
from grader.common.notes import Note
from grader.common.points import signed_text
from grader.common.text import counted
from grader.exercise.exercise import MARKS
from grader.judging.flagging import flags
from grader.judging.grades import Grade, Status
from grader.judging.kinds import Grading
from grader.reports.files import marking_sheet
from grader.reports.files.delivery import FeedbackZip
from grader.reports.files.folder import Dropped
from grader.reports.report import Report
from grader.reports.wording import say

_NOT_GRADED = (Status.GRADER_ERROR, Status.AMBIGUOUS, Status.UNREADABLE)
_WHY_ZERO = (Grading.CONSTANT, Grading.CONSTANT_IN, Grading.ONE_TRUTH, Grading.FAILED_CASES)
_MOST_SLIPS = 3


class Topic(StrEnum):
    """A kind of thing that needs a look. The value is its heading in the report."""

    DROPPED = "Students gone since the last run"
    NOT_GRADED = "Not graded"
    UNMARKED = "Still to mark"
    UNMATCHED = "Not on the roster"
    MISSING = "Handed in nothing"
    LOAD_ERRORS = "Load errors"
    ZEROS = "Scored 0"
    SLIPS = "Lost points to a name, a signature or an import"
    PACKAGES = "Packages not available"
    LEFT_OUT = "Files left out"
    DOUBTS = "Doubts"
    UNSENT = "Feedback to send another way"


@dataclass(frozen=True)
class Concern:
    """One thing to look at, with all the students whom it concerns."""

    text: str
    grades: tuple[Grade, ...] = ()
    is_example: bool = False
    """The text is the first student's. For the others, the file or the line differs."""
    more: str = ""
    """Further notes and the remedy, for which the terminal has no room."""


@dataclass(frozen=True)
class Section:
    topic: Topic
    kinds: list[list[Concern]]
    """A view may fold a long list, but it shows the start of each, so no kind hides another."""

    @property
    def entries(self) -> list[Concern]:
        return [entry for alike in self.kinds for entry in alike]

    @property
    def count(self) -> int:
        return sum(len(entry.grades) or 1 for entry in self.entries)


def _without_place(note: Note) -> Hashable:
    """A key that is equal for notes that differ only in their file and line."""
    return note.kind, note.details, note.cause and _without_place(note.cause)


def _grouped(
    grades: Iterable[Grade], text: Callable[[Grade], str], key: Callable[[Grade], Hashable]
) -> list[Concern]:
    """Make one entry of the grades that have the same key, the commonest first."""
    alike = defaultdict(list)
    for grade in grades:
        alike[key(grade)].append(grade)
    return [
        Concern(text(each[0]), tuple(each), is_example=len(set(map(text, each))) > 1)
        for each in sorted(alike.values(), key=len, reverse=True)
    ]


def _by_first_note(grades: Iterable[Grade]) -> list[Concern]:
    return _grouped(grades, lambda g: say(g.notes[0]), lambda g: _without_place(g.notes[0]))


def _not_graded(grades: list[Grade], status: Status) -> list[Concern]:
    def with_shared_notes(entry: Concern) -> Concern:
        first, *others = ((*grade.notes[1:], *grade.teacher_notes) for grade in entry.grades)
        shared = (each for each in first if all(each in notes for notes in others))
        return replace(entry, more="; ".join(map(say, shared)))

    these = (grade for grade in grades if grade.status is status)
    return list(map(with_shared_notes, _by_first_note(these)))


def _unmarked(report: Report) -> list[Concern]:
    config = report.exercise.config
    grades = tuple(g for g in marking_sheet.order(report) if g.status is Status.UNMARKED)
    files = " or ".join(map(shown, config.marks or [config.folder / MARKS]))
    remedy = f"fill in {marking_sheet.NAME}, save it as {files}, and grade again"
    return [Concern(remedy, grades)] if grades else []


def _did_not_load(grade: Grade) -> bool:
    return bool(grade.load_fault) and grade.status in (Status.LOAD_ERROR, Status.UNMARKED)


def _is_doubtful_zero(grade: Grade) -> bool:
    """Whether a 0 needs a look. Load errors are listed apart; an untouched starter earns 0."""
    if grade.status is Status.UNMARKED and grade.raw:
        return not (grade.raw.total or grade.load_fault or "starter" in grade.flags)
    if grade.status is not Status.GRADED or grade.score != 0:
        return False
    return "starter" not in grade.flags or bool(grade.raw and grade.raw.total)


def _why_zero(grade: Grade) -> str:
    causes: list[str] = []
    if grade.raw and not grade.raw.total:
        notes = (each for each in (*grade.notes, *grade.teacher_notes) if each.kind in _WHY_ZERO)
        faults = [grade.load_fault] if grade.load_fault else grade.slips[:_MOST_SLIPS]
        causes += map(say, (*faults, *notes))
    for each in grade.adjustments:
        causes.append(
            f"{say(each.reason)} ({signed_text(each.points)})" if each.points else say(each.reason)
        )
    return "; ".join(causes) or "no group earned a point"


def _has_unlisted_slip(grade: Grade) -> bool:
    return bool(grade.slips) and "starter" not in grade.flags and not _is_doubtful_zero(grade)


def _slips(grades: list[Grade]) -> list[Concern]:
    def text(grade: Grade) -> str:
        return "; ".join(map(say, grade.slips[:_MOST_SLIPS]))

    def key(grade: Grade) -> Hashable:  # A note's lists hold lines, which differ between students.
        return tuple((each.kind, *each.fields.values()) for each in grade.slips[:_MOST_SLIPS])

    def with_remedy(entry: Concern) -> Concern:
        is_mended = all(grade.fix and grade.fix.full_marks for grade in entry.grades)
        return replace(entry, more="a small change passes every case") if is_mended else entry

    return list(map(with_remedy, _grouped(filter(_has_unlisted_slip, grades), text, key)))


def _packages(grades: list[Grade]) -> list[Concern]:
    asking = defaultdict(list)
    for grade in grades:
        for package in grade.missing_packages:
            asking[package].append(grade)
    return [Concern(package, tuple(asking[package])) for package in sorted(asking)]


def _doubts(report: Report) -> list[list[Concern]]:
    kinds: dict[Hashable, dict[Note, list[Grade]]] = defaultdict(lambda: defaultdict(list))
    for doubt in report.doubts:
        # The type is part of the key because two packages' kinds can have the same value.
        kind = type(doubt.note.kind), doubt.note.kind
        kinds[kind][doubt.note] += [doubt.grade] if doubt.grade else []
    return [
        [Concern(say(note), tuple(grades)) for note, grades in alike.items()]
        for alike in kinds.values()
    ]


def _unsent(report: Report) -> list[Concern]:
    students = {person.student for person in FeedbackZip(report).left_out}
    marked = (grade for grade in report.grades if grade.status is not Status.UNMARKED)
    grades = tuple(grade for grade in marked if grade.person.student in students)
    return [Concern(f"No page can go back through {report.work.layout}", grades)] if grades else []


def _dropped(dropped: Dropped) -> Concern:
    return Concern(
        f"this run lacks the work of {dropped.students:,} of the last run's "
        f"{counted(dropped.out_of, 'student')}, so its tables were kept in {dropped.kept_in}"
    )


def of(report: Report, dropped: Dropped | None) -> list[Section]:
    """The topics on which there is something to say, most pressing first."""
    grades, work = report.grades, report.work
    missing = tuple(grade for grade in grades if grade.status is Status.MISSING)
    topics = {
        Topic.DROPPED: [[_dropped(dropped)] if dropped else []],
        Topic.NOT_GRADED: [_not_graded(grades, status) for status in _NOT_GRADED],
        Topic.UNMARKED: [_unmarked(report)],
        Topic.UNMATCHED: [[Concern(say(each)) for each in work.unmatched]],
        Topic.MISSING: [[Concern("", missing)] if missing else []],
        Topic.LOAD_ERRORS: [_by_first_note(filter(_did_not_load, grades))],
        Topic.ZEROS: [_grouped(filter(_is_doubtful_zero, grades), _why_zero, _why_zero)],
        Topic.SLIPS: [_slips(grades)],
        Topic.PACKAGES: [_packages(grades)],
        Topic.LEFT_OUT: [[Concern(say(each)) for each in work.left_out]],
        Topic.DOUBTS: _doubts(report),
        Topic.UNSENT: [_unsent(report)],
    }
    sections = (Section(topic, list(filter(None, kinds))) for topic, kinds in topics.items())
    return [section for section in sections if section.kinds]


def flagged(report: Report) -> dict[str, list[Grade]]:
    """Who has each flag, for the flags that anyone has."""
    having = {flag: [g for g in report.grades if flag in g.flags] for flag in flags.MEANINGS}
    return {flag: grades for flag, grades in having.items() if grades}
