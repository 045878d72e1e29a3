"""The record for anything that there is to say: a note, a problem or a doubt.

Each package lists its own kinds in a `kinds.py`. Only `reports/wording/` turns them into English.
"""

from dataclasses import dataclass
from enum import StrEnum


class Kind(StrEnum):
    """What a note says. A kind with details names them: `NEAR_NAME = "near_name", "name nearest"`.

    Names with a star come last and take turns at the remaining details, so "*names *lines" is two
    lists of one length. A field called `more` counts the items that were left out of such a list.
    """

    field_names: list[str]
    list_names: list[str]

    def __new__(cls, value: str, fields: str = "") -> "Kind":
        kind = str.__new__(cls, value)
        kind._value_ = value
        names = fields.split()
        kind.field_names = [name for name in names if not name.startswith("*")]
        kind.list_names = [name.removeprefix("*") for name in names if name.startswith("*")]
        return kind


@dataclass(frozen=True)
class Note:
    kind: Kind
    details: tuple[str, ...] = ()
    """Names, numbers and other people's text. Read them through `fields` and `lists`."""
    file: str = ""
    line: int = 0
    cause: "Note | None" = None
    """What lies behind it, such as the exception that a skipped statement raised."""

    @property
    def fields(self) -> dict[str, str]:
        """The single details by name. A student's process may send too few; the rest are blank."""
        names = self.kind.field_names
        return dict.fromkeys(names, "") | dict(zip(names, self.details, strict=False))

    @property
    def lists(self) -> dict[str, tuple[str, ...]]:
        """The repeated details by name."""
        names, items = self.kind.list_names, self.details[len(self.kind.field_names) :]
        return {name: items[start :: len(names)] for start, name in enumerate(names)}


def note(
    kind: Kind, *details: object, file: str = "", line: int = 0, cause: Note | None = None
) -> Note:
    return Note(kind, tuple(map(str, details)), file, line, cause)
