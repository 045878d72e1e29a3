"""How late a hand-in is under the late rule, and what share of the score that costs."""

import math
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from fractions import Fraction

from grader.classlist import moodle_status
from grader.classlist.kinds import Classlist
from grader.classlist.moodle_status import MoodleStatus
from grader.classlist.overrides import Override
from grader.common.notes import Note, note
from grader.exercise.policy import LateRule, end_of_minute
from grader.intake.submission import Handin

_SECONDS_PER_MINUTE = 60


@dataclass(frozen=True)
class Lateness:
    percent: Fraction = Fraction(0)
    """How much of the maximum score to take off."""
    reason: Note | None = None
    """None when the score is not to be adjusted."""
    teacher_notes: tuple[Note, ...] = ()
    doubts: tuple[Note, ...] = ()


def zoned(time: datetime, rule: LateRule) -> datetime:
    """Put a time without a zone, as Blackboard, Brightspace and Moodle give, in the due time's."""
    return time.replace(tzinfo=rule.due.tzinfo) if rule.due and not time.tzinfo else time


def _days_late(time: datetime, due: datetime, rule: LateRule) -> int:
    """Count the late days begun. Each ends at the due time, so it may last 23 or 25 hours."""
    time = zoned(time, rule).replace(microsecond=0)
    if time.timestamp() - due.timestamp() <= rule.grace_minutes * _SECONDS_PER_MINUTE:
        return 0
    # Python subtracts two times in one zone by their clock faces.
    return max(1, math.ceil((time.astimezone(due.tzinfo) - due) / timedelta(days=1)))


def _own_due(
    due: datetime, rule: LateRule, override: Override | None, moodle: MoodleStatus | None
) -> datetime:
    """The student's own due time. Of two extensions, the later counts."""
    extensions = []
    if override and (given := override.extension) is not None:
        extensions.append(due + given if isinstance(given, timedelta) else given)
    if moodle and moodle.extended_to:
        extensions.append(max(due, zoned(end_of_minute(moodle.extended_to), rule)))
    return max(extensions, default=due).astimezone(due.tzinfo)


def _by_time(handin: Handin, time: datetime, due: datetime, rule: LateRule) -> Lateness:
    days = _days_late(time, due, rule)
    if not days:
        return Lateness()
    percent = days * rule.percent_per_day or rule.flat_percent or Fraction(0)
    one_on_time = any(not _days_late(other, due, rule) for other in handin.other_attempts)
    return Lateness(
        min(percent, rule.cap_percent),
        note(Classlist.DAYS_LATE, days),
        (note(Classlist.EARLIER_ON_TIME),) if one_on_time else (),
    )


def _by_mark(handin: Handin, rule: LateRule, override: Override | None) -> Lateness:
    if not handin.marked_late or (override and override.extension is not None):
        return Lateness()
    if rule.flat_percent is None:
        unpenalised = (note(Classlist.NO_FLAT_PENALTY),)
        # A teacher who wrote an override has looked at this student already.
        return Lateness(teacher_notes=unpenalised) if override else Lateness(doubts=unpenalised)
    return Lateness(min(rule.flat_percent, rule.cap_percent), note(Classlist.MARKED_LATE))


def _by_worksheet(
    handin: Handin, moodle: MoodleStatus, due: datetime, rule: LateRule, override: Override | None
) -> Lateness:
    """Judge by time, checked against Moodle, which knows of due dates that we are not told."""
    time = handin.submitted_at
    if not time or (moodle.extended and not moodle.extended_to):
        late = _by_mark(handin, rule, override)
        if late == Lateness():
            return late
        return replace(late, doubts=(*late.doubts, note(Classlist.MOODLE_TIME_UNREAD)))
    days = _days_late(time, due, rule)
    if not moodle.late:
        disagrees = days and moodle.understood
        return Lateness(doubts=(note(Classlist.MOODLE_NOT_LATE),) if disagrees else ())
    late = _by_time(handin, time, due, rule)
    if moodle.days_late and days > moodle.days_late:
        return replace(late, doubts=(note(Classlist.MOODLE_LESS_LATE, handin.moodle_status),))
    return late


def of(handin: Handin, rule: LateRule, override: Override | None) -> Lateness:
    """Judge lateness by time where that and a due time are known, else by the LMS's mark."""
    if not rule.due:
        return _by_mark(handin, rule, override)
    moodle = None if handin.moodle_status is None else moodle_status.read(handin.moodle_status)
    due = _own_due(rule.due, rule, override, moodle)
    if moodle and not (override and override.submitted_at):
        return _by_worksheet(handin, moodle, due, rule, override)
    if handin.submitted_at:
        return _by_time(handin, handin.submitted_at, due, rule)
    return _by_mark(handin, rule, override)
