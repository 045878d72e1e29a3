"""Read the dates that English-language LMS pages write, whatever this machine's locale."""

import re
from datetime import datetime

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"({'|'.join(_MONTHS)})[a-z]*\.?"
_TIME = re.compile(
    rf"(?:(\d\d?) {_MONTH}|{_MONTH} (\d\d?)),? (\d{{4}}),? (\d\d?):(\d\d)\s*([ap]m)?"
)


def english_time(text: str) -> datetime | None:
    """Such as "Mar 2, 2026 9:41 PM" or "Monday, 2 March 2026, 23:41"."""
    parts = _TIME.search(text.lower())
    if not parts:
        return None
    day, month = parts[1] or parts[4], parts[2] or parts[3]
    hour = int(parts[6]) % 12 + 12 * (parts[8] == "pm") if parts[8] else int(parts[6])
    try:
        return datetime(int(parts[5]), _MONTHS.index(month) + 1, int(day), hour, int(parts[7]))
    except ValueError:
        return None
