"""From the raw score to the final one: marks given by hand, lateness, then the override."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from grader.classlist import lateness
from grader.classlist.kinds import Classlist
from grader.classlist.marks import Marks
from grader.classlist.overrides import Override
from grader.common.notes import Note, note
from grader.common.points import points_text
from grader.exercise.model import Group
from grader.exercise.policy import LateRule
from grader.judging.grades import Adjustment, Grade, Mark, Status
from grader.judging.kinds import WORDING_DOUBTS, Grading


def _rescored(grade: Grade, score: Fraction, reason: Note) -> Grade:
    """Give the grade a new score, never below zero, and record the difference."""
    score = max(score, Fraction(0))
    adjustment = Adjustment(reason, score - (grade.score or 0))
    return replace(grade, score=score, adjustments=(*grade.adjustments, adjustment))


def _without(notes: tuple[Note, ...], *kinds: Grading) -> tuple[Note, ...]:
    return tuple(each for each in notes if each.kind not in kinds)


def _released(grade: Grade) -> Grade:
    """Stop holding a grade back, because the teacher has decided it."""
    handin = replace(grade.submission.handin, held=None)
    notes = _without(grade.notes, Grading.HELD_BACK)
    return replace(grade, submission=replace(grade.submission, handin=handin), notes=notes)


def _renamed(grade: Grade, override: Override) -> Grade:
    graded = [pair for pair in override.function.items() if pair[0] not in grade.unusable]
    if grade.raw and not grade.load_fault:
        grade = grade.plus(note(Classlist.FUNCTION_RENAMED, *names) for names in graded)
    in_vain = grade.load_fault or len(graded) < len(override.function)
    if in_vain and override.score is None:
        return grade.plus(doubts=[note(Classlist.RENAMED_IN_VAIN, override.place)])
    return grade


def _overridden(grade: Grade, override: Override) -> Grade:
    reason = override.reason
    settings = {
        note(Classlist.EXTENSION, reason): override.extension is not None,
        note(Classlist.FILE_CHOSEN, reason, file=override.file): override.file,
        note(Classlist.TIME_GIVEN, reason): override.submitted_at,
        note(Classlist.FUNCTION_CHOSEN, reason): override.function,
        note(Classlist.EXCUSED, reason): override.excused,
    }
    grade = grade.plus(teacher_notes=(said for said, is_set in settings.items() if is_set))
    if override.function:
        grade = _renamed(grade, override)
    if override.comment:
        grade = grade.plus([note(Classlist.COMMENT, override.comment)])
    if override.excused:
        return replace(_released(grade), score=None, status=Status.EXCUSED, adjustments=())
    if override.score is not None:
        grade = replace(_released(grade), status=Status.GRADED)
        score_set = note(Classlist.SCORE_SET, points_text(override.score), reason)
        return _rescored(grade, override.score, score_set)
    if override.adjust is None:
        return grade
    if grade.score is None:
        return grade.plus(teacher_notes=[note(Classlist.NOTHING_TO_ADJUST, override.place)])
    return _rescored(grade, grade.score + override.adjust, note(Classlist.ADJUSTED, reason))


def with_marks(grade: Grade, groups: Sequence[Group], given: Marks) -> Grade:
    """Add the marks given so far to the score. Work that has no score keeps them for later."""
    points = {name: Fraction(mark) for name, mark in given.points.items()}
    marks = tuple(Mark(group, points.get(group.name)) for group in groups)
    comments = (note(Classlist.MARKERS_COMMENT, comment) for comment in given.comments)
    grade = replace(grade, marks=marks, notes=(*grade.notes, *comments))
    return grade if grade.score is None else replace(grade, score=grade.raw_score)


def awaiting_marks(grade: Grade, override: Override | None) -> Grade:
    """Withhold a score that lacks a mark, unless an override has set it."""
    if override and override.score is not None:
        return grade
    if grade.score is not None and any(mark.points is None for mark in grade.marks):
        return replace(grade, status=Status.UNMARKED, score=None, adjustments=())
    if grade.status is Status.MISSING and any(mark.points for mark in grade.marks):
        return grade.plus(doubts=[note(Classlist.MARKED_BUT_MISSING)])
    return grade


def apply(
    grade: Grade, rule: LateRule | None, override: Override | None, max_score: Fraction
) -> Grade:
    handin, rule = grade.submission.handin, rule or LateRule()
    if not (override or handin.submitted_at or handin.marked_late):
        return grade
    if handin.submitted_at:
        grade = replace(grade, submitted_at=lateness.zoned(handin.submitted_at, rule))
    late = lateness.of(handin, rule, override)
    grade = grade.plus(teacher_notes=late.teacher_notes, doubts=late.doubts)
    if late.reason and grade.score is not None:
        grade = _rescored(grade, grade.score - max_score * late.percent / 100, late.reason)
    if not override:
        return grade
    grade = _overridden(grade, override)
    if override.score is not None or override.adjust is not None or override.excused:
        grade = replace(grade, doubts=_without(grade.doubts, *WORDING_DOUBTS), slips=())
    by_hand = sum(mark.points or 0 for mark in grade.marks)
    if grade.score and grade.score > by_hand:  # The teacher has looked at this 0 already.
        grade = replace(grade, doubts=_without(grade.doubts, Grading.ONE_EDIT_AWAY))
    return grade
