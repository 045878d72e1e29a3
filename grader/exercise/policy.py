"""Read the late rule, and times as a teacher writes them."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from fractions import Fraction
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from grader.exercise.document import Node

_TIME = re.compile(
    r"(\d{4}-\d\d-\d\d)[T ]+(\d\d?:\d\d(?::\d\d)?)\s*(Z|[-+]\d\d:?\d\d|UTC|\w+/[\w/+-]+)?"
)
_MOST_GRACE_MINUTES = 10**6


@dataclass(frozen=True)
class LateRule:
    due: datetime | None = None
    """The last second that is on time."""
    grace_minutes: Fraction = Fraction(0)
    percent_per_day: Fraction = Fraction(0)
    cap_percent: Fraction = Fraction(100)
    flat_percent: Fraction | None = None


def is_time(text: str) -> bool:
    """Whether it has the shape that `read_time` takes."""
    return bool(_TIME.fullmatch(text))


def read_time(node: Node, default_zone: tzinfo | None = None) -> datetime:
    example = "such as 2026-03-02 23:59 America/New_York"
    parts = _TIME.fullmatch(node.text())
    if not parts or not (parts[3] or default_zone):
        raise node.fault(f"{node.name} needs a date, a time and a zone, {example}.")
    day, clock, zone = parts.groups("")
    hour, _, rest = clock.partition(":")
    stamp = f"{day}T{hour.zfill(2)}:{rest}"
    try:
        if zone[:1] in ("+", "-"):
            return datetime.fromisoformat(stamp + zone)
        found = default_zone
        if zone:
            found = UTC if zone in ("Z", "UTC") else ZoneInfo(zone)
        return datetime.fromisoformat(stamp).replace(tzinfo=found)
    except (ZoneInfoNotFoundError, OSError):
        raise node.fault(
            f"there is no time zone {zone}. Use a name or an offset, {example}."
        ) from None
    except ValueError:
        raise node.fault(f"there is no such date or time. Write one {example}.") from None


def end_of_minute(time: datetime) -> datetime:
    return time.replace(second=59)


def read_deadline(node: Node, default_zone: tzinfo | None = None) -> datetime:
    """Read a deadline as its last second. One written without seconds includes its minute."""
    time = read_time(node, default_zone)
    has_seconds = re.search(r"\d:\d\d:\d\d", node.text())
    return time if has_seconds else end_of_minute(time)


def read_late_rule(node: Node) -> LateRule:
    percents = ("percent_per_day", "cap_percent", "flat_percent")
    given = node.settings(
        {"due": read_deadline, "grace_minutes": lambda each: each.number(0, _MOST_GRACE_MINUTES)}
        | dict.fromkeys(percents, lambda each: each.number(0, 100))
    )
    if "percent_per_day" in given and "due" not in given:
        raise node.fault("`percent_per_day` needs a time to count from. Add `due:`.")
    return LateRule(**given)
