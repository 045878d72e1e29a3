"""Read a Moodle worksheet's Status cell, which is all that Moodle tells of lateness and drafts.

Moodle joins the state, how late it was and any extension with " - " (`col_status` in
mod/assign/gradingtable.php). It measures lateness from the extension where there is one.
"""

import re
from dataclasses import dataclass, replace
from datetime import datetime

from grader.classlist.kinds import Classlist
from grader.common.notes import note
from grader.intake.submission import Handin
from grader.intake.times import english_time

# From Moodle's English and German language packs.
_SUBMITTED = ("submitted", "zur bewertung abgegeben")
_DRAFT = ("draft", "entwurf")
_NOT_SUBMITTED = ("no submission", "new submission", "reopened", "keine abgabe", "erneut geöffnet")
_LATE = re.compile(r"\b(late|spät)\b")
_EXTENSION = re.compile(r"(?:extension granted until|verlängertes abgabeende|erweiterung der)(.*)")
_SPAN = re.compile(r"(?:(\d{1,4}) days? ?)?(?:\d+ (?:hour|min|sec)s? ?)*late\b")


@dataclass(frozen=True)
class MoodleStatus:
    understood: bool
    submitted: bool
    draft: bool
    late: bool
    days_late: int | None
    """The days begun, by Moodle's own count."""
    extended: bool
    extended_to: datetime | None
    """None also when there is an extension whose date cannot be read."""


def read(cell: str) -> MoodleStatus:
    text = " ".join(cell.lower().split())
    extension = _EXTENSION.search(text)
    span = next(filter(None, map(_SPAN.match, text.split(" - "))), None)
    return MoodleStatus(
        understood=text.startswith(_SUBMITTED + _DRAFT + _NOT_SUBMITTED),
        submitted=text.startswith(_SUBMITTED),
        draft=text.startswith(_DRAFT),
        late=bool(_LATE.search(text)),
        days_late=int(span[1] or 0) + 1 if span else None,
        extended=bool(extension),
        extended_to=english_time(extension[1]) if extension else None,
    )


def applied(handin: Handin, cell: str, last_modified: str) -> Handin:
    """The hand-in with what its row of the worksheet says."""
    status, doubts = read(cell), list(handin.doubts)
    if status.draft:
        doubts.append(note(Classlist.MOODLE_DRAFT))
    elif status.understood and not status.submitted:
        doubts.append(note(Classlist.MOODLE_NOT_SUBMITTED, cell))
    return replace(
        handin,
        moodle_status=cell,
        marked_late=status.late,
        submitted_at=english_time(last_modified),
        doubts=doubts,
    )
