"""Read the dates that an LMS writes in English, whatever this machine's locale."""

import re
from datetime import datetime

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"({'|'.join(_MONTHS)})[a-z]*\.?"
_TIME = re.compile(
    rf"(?:(\d\d?) {_MONTH}|{_MONTH} (\d\d?)),? (\d{{4}}),? "
    r"(\d\d?):(\d\d)(?::\d\d)?\s*(?:([ap])\.? ?m)?"
)


def english_time(text: str) -> datetime | None:
    """Read a time such as "Mar 2, 2026 9:41 PM" or "Monday, 2 March 2026, 23:41"."""
    parts = _TIME.search(text.lower())
    if not parts:
        return None
    day_first, month_second, month_first, day_second, year, hours, minutes, half = parts.groups()
    day, month = day_first or day_second, month_first or month_second
    return from_parts(int(year), month, int(day), int(hours), int(minutes), half or "")


def from_parts(
    year: int, month: str, day: int, hour: int, minute: int, half: str
) -> datetime | None:
    """Make a time from a month's name. `half` starts with A or P, or is empty for 24 hours."""
    if half:
        hour %= 12
    if half.lower().startswith("p"):
        hour += 12
    try:
        return datetime(year, _MONTHS.index(month[:3].lower()) + 1, day, hour, minute)
    except ValueError:
        return None
