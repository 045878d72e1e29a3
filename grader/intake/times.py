"""Read the dates that an LMS writes in English, whatever this machine's locale."""

import re
from datetime import datetime

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_HOURS_BEFORE = {"a": 0, "p": 12}
_MONTH = rf"({'|'.join(_MONTHS)})\w*\.?"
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
    hour = int(hours) % 12 + _HOURS_BEFORE[half] if half else int(hours)
    try:
        return datetime(int(year), _MONTHS.index(month) + 1, int(day), hour, int(minutes))
    except ValueError:
        return None
