"""The record for anything that there is to say: a note, a problem or a doubt.

Each package lists its own kinds in a `kinds.py`. Only `reports/wording/` turns them into English.
"""

from dataclasses import dataclass
from enum import StrEnum


@dataclass(frozen=True)
class Note:
    kind: StrEnum
    details: tuple[str, ...] = ()
    """Names, numbers and other people's text. The kind's comment says what each one is."""
    file: str = ""
    line: int = 0
    cause: "Note | None" = None
    """What lies behind it, such as the exception that a skipped statement raised."""


def note(
    kind: StrEnum, *details: object, file: str = "", line: int = 0, cause: Note | None = None
) -> Note:
    return Note(kind, tuple(map(str, details)), file, line, cause)
