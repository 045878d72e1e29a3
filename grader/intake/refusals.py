"""Why a file is not read: the exception that says so, and the phrase for each reason.

The phrases are here because an `InputError` needs them when the download itself is refused.
`reports/wording/` builds its sentences from the same ones.
"""

from itertools import chain

from grader.common.notes import Note, note
from grader.intake.kinds import Intake, Refusal

MEGABYTE = 1_000_000

_PHRASES = {
    Refusal.ABSENT: "does not exist",
    Refusal.FOLDER: "is a folder",
    Refusal.SYMBOLIC_LINK: "is a symbolic link",
    Refusal.NOT_ORDINARY: "is not an ordinary file",
    Refusal.UNREADABLE: "cannot be read ({system_error})",
    Refusal.TOO_LARGE: "is larger than {megabytes} MB",
    Refusal.TOO_DEEP: "is more than {folders} folders deep",
    Refusal.TOO_MUCH_CODE: "holds too much code, or has too long a name",
    Refusal.BROKEN_NOTEBOOK: "is not a readable notebook",
    Refusal.BROKEN_ZIP: "is a broken zip",
    Refusal.ZIP_TOO_FULL: "holds more than {files} files",
    Refusal.ZIP_TOO_LARGE: "unpacks to more than {megabytes} MB",
    Refusal.ZIP_TOO_DEEP: "is more than {zips} zips deep",
    Refusal.CLIMBS_OUT: "points outside the archive",
    Refusal.PASSWORD: "is locked with a password",
    Refusal.UNUSUAL_COMPRESSION: "is compressed in an unusual way; zip it again",
    Refusal.DAMAGED: "is damaged in the zip",
}


class Refused(Exception):
    """A file will not be read."""

    def __init__(self, reason: Note) -> None:
        super().__init__(reason)
        self.reason = reason


def refused(kind: Refusal, *details: object) -> Refused:
    return Refused(note(kind, *details))


def megabytes(size_bytes: int) -> str:
    return f"{size_bytes // MEGABYTE:,}"


def phrase(reason: Note) -> str:
    """The words that follow the file's name, such as "is a broken zip"."""
    return _PHRASES[Refusal(reason.kind)].format_map(reason.fields)


def with_reason(left_out: Note) -> str:
    """A left-out file's name, with its refusal in brackets if it has one."""
    return f"{left_out.file} ({phrase(left_out.cause)})" if left_out.cause else left_out.file


def combined(reasons: list[Note]) -> Note:
    """One note for several refused files."""
    rows = ((each.file, each.kind, "".join(each.details)) for each in reasons)
    return note(Intake.REFUSED, *chain.from_iterable(rows))
