"""From the raw score to the final one: lateness first, then the teacher's override."""

import math
from dataclasses import replace
from datetime import datetime, timedelta
from fractions import Fraction

from grader.exercise.policy import LateRule, Override
from grader.intake.submission import Handin
from grader.judging.grades import Adjustment, Grade, Status
from grader.judging.scoring import show
from grader.text import counted


def _zoned(time: datetime, rule: LateRule) -> datetime:
    """Blackboard, Brightspace and Moodle give no zone. Theirs is taken to be the due time's."""
    return time.replace(tzinfo=rule.due.tzinfo) if rule.due and not time.tzinfo else time


def _days_late(time: datetime, due: datetime, rule: LateRule) -> int:
    # Subtracting two times in one zone would ignore a change of the clocks between them.
    seconds = _zoned(time, rule).timestamp() - due.timestamp()
    return math.ceil(seconds / 86_400) if seconds > rule.grace_minutes * 60 else 0


def _lateness(
    handin: Handin, rule: LateRule, override: Override | None
) -> tuple[Fraction, str, list[str]]:
    """The percentage to take off, why, and what the teacher should know."""
    extension, due = override.extension if override else None, rule.due
    if due and extension is not None:
        due = due + extension if isinstance(extension, timedelta) else extension
    if due and handin.submitted_at:
        days = _days_late(handin.submitted_at, due, rule)
        in_time = days and any(not _days_late(t, due, rule) for t in handin.other_attempts)
        notes = ["the attempt that counts is late, and an earlier one was on time"] * bool(in_time)
        percent = (
            days * rule.percent_per_day if rule.percent_per_day or not days else rule.flat_percent
        )
        return (
            min(percent or Fraction(0), rule.cap_percent),
            f"{counted(days, 'day')} late" * bool(days),
            notes,
        )
    if handin.marked_late and extension is None:
        if rule.flat_percent is None:
            return (
                Fraction(0),
                "",
                ["marked late by the LMS; no `flat_percent` is set, so no penalty"],
            )
        return min(rule.flat_percent, rule.cap_percent), "marked late by the LMS", []
    return Fraction(0), "", []


def apply(
    grade: Grade, rule: LateRule | None, override: Override | None, max_score: Fraction
) -> Grade:
    handin, rule = grade.submission.handin, rule or LateRule()
    if not (override or handin.submitted_at or handin.marked_late):
        return grade
    score, status = grade.score, grade.status
    adjustments: list[Adjustment] = []
    percent, lateness, notes = _lateness(handin, rule, override)

    def move(to: Fraction, reason: str) -> Fraction:
        adjustments.append(Adjustment(reason, max(to, Fraction(0)) - (score or 0)))
        return max(to, Fraction(0))

    if lateness and score is not None:
        score = move(score - max_score * percent / 100, lateness)
    if override:
        if override.extension is not None:
            notes.append(f"extension: {override.reason}")
        if override.file:
            notes.append(f"the teacher chose {override.file}: {override.reason}")
        if override.excused:
            score, status, adjustments = None, Status.EXCUSED, []
            notes.append(f"excused: {override.reason}")
        elif override.score is not None:
            score = move(override.score, f"score set to {show(override.score)}: {override.reason}")
            status = status if grade.raw else Status.GRADED
        elif override.adjust is not None and score is not None:
            score = move(score + override.adjust, f"adjusted: {override.reason}")
        elif override.adjust is not None:
            notes.append(
                f"there is no score for `adjust` to change ({override.place}); use `score`"
            )
    return replace(
        grade,
        status=status,
        score=score,
        adjustments=tuple(adjustments),
        submitted_at=handin.submitted_at and _zoned(handin.submitted_at, rule),
        teacher_notes=(*grade.teacher_notes, *notes),
    )
