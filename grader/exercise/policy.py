"""Read the late rule and the overrides file."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from fractions import Fraction
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from grader.exercise import document
from grader.exercise.document import Faults, Node

_TIME = re.compile(
    r"(\d{4}-\d\d-\d\d)[T ]+(\d\d?:\d\d(?::\d\d)?)\s*(Z|[-+]\d\d:?\d\d|UTC|\w+/[\w/+-]+)?"
)
_ACTIONS = ("score", "adjust", "extension", "excused", "file")


@dataclass(frozen=True)
class LateRule:
    due: datetime | None = None
    grace_minutes: Fraction = Fraction(0)
    percent_per_day: Fraction = Fraction(0)
    cap_percent: Fraction = Fraction(100)
    flat_percent: Fraction | None = None


@dataclass(frozen=True)
class Override:
    student: str
    place: str
    reason: str
    score: Fraction | None = None
    adjust: Fraction | None = None
    extension: datetime | timedelta | None = None
    excused: bool = False
    file: str = ""


def _time(node: Node, default_zone: tzinfo | None = None) -> datetime:
    example = "such as 2026-03-02 23:59 America/New_York"
    parts = _TIME.fullmatch(node.text())
    if not parts or not (parts[3] or default_zone):
        raise node.fault(f"{node.name} needs a date, a time and a zone, {example}.")
    day, clock, zone = parts.groups("")
    stamp = f"{day}T{'0' * (clock[1] == ':')}{clock}"
    try:
        if zone[:1] in ("+", "-"):
            return datetime.fromisoformat(stamp + zone)
        found = UTC if zone in ("Z", "UTC") else ZoneInfo(zone) if zone else default_zone
        return datetime.fromisoformat(stamp).replace(tzinfo=found)
    except (ZoneInfoNotFoundError, OSError):
        raise node.fault(
            f"there is no time zone {zone}. Use a name or an offset, {example}."
        ) from None
    except ValueError:
        raise node.fault(f"there is no such date or time. Write one {example}.") from None


def read_late_rule(node: Node, faults: Faults) -> LateRule:
    known = ("due", "grace_minutes", "percent_per_day", "cap_percent", "flat_percent")
    entries = node.entries(known, faults)
    given: dict[str, Any] = {}
    for key, entry in entries.items():
        with faults.collect():
            given[key] = (
                _time(entry)
                if key == "due"
                else entry.number(0, 100 if "percent" in key else 10**6)
            )
    if "percent_per_day" in entries and "due" not in entries:
        raise node.fault("`percent_per_day` needs a time to count from. Add `due:`.")
    return LateRule(**given)


def _override(student: str, node: Node, rule: LateRule | None, faults: Faults) -> Override:
    entries = node.entries((*_ACTIONS, "reason"), faults)
    actions = [key for key in _ACTIONS if key in entries]
    if not actions:
        raise node.fault(f"nothing is overridden for {student}. Add one of {', '.join(_ACTIONS)}.")
    if "reason" not in entries or not entries["reason"].text():
        raise node.fault(f"the override for {student} has no reason. Add `reason:`.")
    given: dict[str, Any] = {}
    for key in actions:
        entry = entries[key]
        if key == "extension":
            if span := re.fullmatch(r"(\d{1,4}(?:\.\d+)?) *(day|hour)s?", entry.text().lower()):
                given[key] = timedelta(**{f"{span[2]}s": float(span[1])})
            elif _TIME.fullmatch(entry.text()):
                given[key] = _time(entry, rule.due.tzinfo if rule and rule.due else UTC)
            else:
                raise entry.fault(
                    "write the new due time, such as 2026-03-05 23:59, or a span such as 2 days."
                )
        elif key in ("score", "adjust"):
            given[key] = entry.number(0 if key == "score" else -(10**6), 10**6)
        else:
            given[key] = entry.truth() if key == "excused" else entry.text()
    if ("score" in given) + ("adjust" in given) + bool(given.get("excused")) > 1:
        raise node.fault("`score`, `adjust` and `excused` contradict each other. Keep one.")
    return Override(student, node.place, entries["reason"].text(), **given)


def read_overrides(path: Path | None, rule: LateRule | None) -> list[Override]:
    overrides, faults = [], Faults()
    for student, node in document.read(path).entries(None, faults).items() if path else ():
        with faults.collect():
            overrides.append(_override(student, node, rule, faults))
    faults.stop()
    return overrides
