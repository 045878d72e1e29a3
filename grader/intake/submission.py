"""What each student handed in: first as entries, then as Python files in memory."""

import io
from dataclasses import dataclass, field
from datetime import datetime

from grader.classlist.people import Person
from grader.intake import entries as listing
from grader.intake import notebooks
from grader.intake.entries import Entry, Refused
from grader.text import listed

MOST_SOURCE_BYTES = 1_000_000
MOST_STUDENT_SOURCE_BYTES = 4_000_000
MOST_SOURCE_FILES = 200
MOST_NOTEBOOK_BYTES = 20_000_000
MOST_INNER_ZIP_BYTES = 100_000_000
MOST_ZIP_DEPTH = 3


@dataclass
class Handin:
    """One student's attempt, as a layout found it. Paths are within the student's own files."""

    person: Person
    entries: list[Entry] = field(default_factory=list)
    submitted_at: datetime | None = None
    marked_late: bool = False
    other_attempts: tuple[datetime, ...] = ()
    notes: list[str] = field(default_factory=list)
    feedback_folder: str = ""
    """Where this student's page goes in a zip that the LMS takes back."""
    unmatched: bool = False
    """There is a roster, and this is nobody on it."""
    in_doubt: bool = False
    """Nothing was matched to this student, but something that was handed in may be theirs."""
    team: str = ""
    """Shared by those who handed in together."""


@dataclass(frozen=True)
class Submission:
    handin: Handin
    files: dict[str, bytes]
    notes: tuple[str, ...] = ()
    problem: str = ""
    """Why there is nothing to grade."""


class _TooMuch(Exception):
    pass


class _Gathering:
    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self.notes: list[str] = []
        self.others: list[str] = []
        self.refused_code: list[str] = []
        self.refused_other: list[str] = []
        self._entries = self._unpacked_bytes = self._source_bytes = 0

    def add(self, entries: list[Entry], depth: int = 0) -> None:
        files = [entry for entry in listing.without_clutter(entries) if not entry.is_folder]
        self._entries += len(files)
        if self._entries > listing.MOST_STUDENT_ENTRIES:
            raise _TooMuch(f"more than {listing.MOST_STUDENT_ENTRIES:,} files were handed in")
        # Plain sources first, so that they keep their names when a notebook has the same one.
        for entry in sorted(files, key=lambda entry: not entry.name.lower().endswith(".py")):
            kind = entry.name.lower().removesuffix(".txt").rpartition(".")[2]
            try:
                self._add(entry, kind, depth)
            except Refused as reason:
                serious = kind in ("py", "ipynb") or entry.refusal == listing.CLIMBS_OUT
                (self.refused_code if serious else self.refused_other).append(
                    f"{entry.name} {reason}"
                )

    def _add(self, entry: Entry, kind: str, depth: int) -> None:
        if entry.refusal:
            raise Refused(entry.refusal)
        stem = entry.name[: entry.name.lower().rfind(f".{kind}")]
        if kind == "py" and "." in entry.name:
            self._keep(stem, entry.read(MOST_SOURCE_BYTES))
        elif kind == "ipynb":
            name = self._keep(stem, notebooks.code_of(self._unpack(entry, MOST_NOTEBOOK_BYTES)))
            self.notes.append(f"the code cells of {entry.name} were read as {name}")
        elif kind == "zip":
            if depth == MOST_ZIP_DEPTH:
                raise Refused(f"is more than {MOST_ZIP_DEPTH} zips deep")
            stream = io.BytesIO(self._unpack(entry, MOST_INNER_ZIP_BYTES))
            inner = listing.of_zip(
                stream, 5 * listing.MOST_STUDENT_ENTRIES, 10 * MOST_INNER_ZIP_BYTES
            )
            folder = stem.split("/")
            self.add([each.at(*folder, *each.parts) for each in inner], depth + 1)
        else:
            self.others.append(entry.name)

    def _unpack(self, entry: Entry, most_bytes: int) -> bytes:
        data = entry.read(most_bytes)
        self._unpacked_bytes += len(data)
        if self._unpacked_bytes > 2 * MOST_INNER_ZIP_BYTES:
            raise _TooMuch(
                f"its zips and notebooks come to over {MOST_INNER_ZIP_BYTES // 500_000} MB"
            )
        return data

    def _keep(self, stem: str, source: bytes) -> str:
        if len(source) > MOST_SOURCE_BYTES or len(stem) > 500:
            raise Refused("holds too much code, or has too long a name")
        self._source_bytes += len(source)
        if len(self.files) == MOST_SOURCE_FILES or self._source_bytes > MOST_STUDENT_SOURCE_BYTES:
            megabytes = MOST_STUDENT_SOURCE_BYTES // 1_000_000
            raise _TooMuch(f"more than {MOST_SOURCE_FILES} Python files or {megabytes} MB of code")
        name, copy = f"{stem}.py", 1
        while name in self.files:
            copy += 1
            name = f"{stem} ({copy}).py"
        self.files[name] = source
        return name


def gather(handin: Handin) -> Submission:
    found = _Gathering()
    try:
        found.add(handin.entries)
    except _TooMuch as reason:
        return Submission(handin, {}, tuple(handin.notes), str(reason))
    finally:
        handin.entries = []  # They hold the archive open.
    notes = handin.notes + found.notes
    refusals = [f"refused: {listed(r, 3)}" for r in (found.refused_code, found.refused_other) if r]
    if found.refused_code or not found.files:
        only = [f"no Python file, only {listed(found.others, 5)}"] * bool(
            found.others and not found.files
        )
        return Submission(handin, {}, tuple(notes), "; ".join(refusals + only) or "no Python file")
    if found.others:
        notes.append(f"not Python, so not read: {listed(found.others, 3)}")
    return Submission(handin, found.files, (*notes, *refusals))
