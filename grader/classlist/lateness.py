"""How late a hand-in is under the late rule, and what share of the score that costs."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta
from fractions import Fraction

from grader.classlist.kinds import Classlist
from grader.exercise.policy import LateRule
from grader.intake.submission import Handin
from grader.notes import Note, note

_SECONDS_PER_MINUTE = 60
_SECONDS_PER_DAY = 86_400


@dataclass(frozen=True)
class Lateness:
    percent: Fraction = Fraction(0)
    """How much of the maximum score to take off."""
    reason: Note | None = None
    """None when the score is not to be adjusted."""
    teacher_notes: tuple[Note, ...] = ()


def zoned(time: datetime, rule: LateRule) -> datetime:
    """Blackboard, Brightspace and Moodle give no zone. Theirs is taken to be the due time's."""
    return time.replace(tzinfo=rule.due.tzinfo) if rule.due and not time.tzinfo else time


def _days_late(time: datetime, due: datetime, rule: LateRule) -> int:
    # Subtracting two times in one zone would ignore a change of the clocks between them.
    seconds = zoned(time, rule).timestamp() - due.timestamp()
    if seconds <= rule.grace_minutes * _SECONDS_PER_MINUTE:
        return 0
    return math.ceil(seconds / _SECONDS_PER_DAY)


def of(handin: Handin, rule: LateRule, extension: datetime | timedelta | None) -> Lateness:
    """By the time of the hand-in where that and a due time are known, else by the LMS's mark."""
    due = rule.due
    if due and extension is not None:
        due = due + extension if isinstance(extension, timedelta) else extension
    if due and handin.submitted_at:
        days = _days_late(handin.submitted_at, due, rule)
        if not days:
            return Lateness()
        percent = days * rule.percent_per_day or rule.flat_percent or Fraction(0)
        one_on_time = any(not _days_late(time, due, rule) for time in handin.other_attempts)
        return Lateness(
            min(percent, rule.cap_percent),
            note(Classlist.DAYS_LATE, days),
            (note(Classlist.EARLIER_ON_TIME),) if one_on_time else (),
        )
    if not handin.marked_late or extension is not None:
        return Lateness()
    if rule.flat_percent is None:
        return Lateness(teacher_notes=(note(Classlist.NO_FLAT_PENALTY),))
    return Lateness(min(rule.flat_percent, rule.cap_percent), note(Classlist.MARKED_LATE))
