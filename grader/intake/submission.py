"""What each student handed in: first as entries, then as files in memory."""

import contextlib
import io
import os
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from grader.common import decoding
from grader.common.errors import InputError
from grader.common.notes import Note, note
from grader.intake import entries as listing
from grader.intake import notebooks
from grader.intake.data_files import DataReader
from grader.intake.entries import Entry
from grader.intake.kinds import Intake
from grader.intake.notebooks import Notebook
from grader.intake.person import Person
from grader.intake.refusals import Refused, megabytes, unreadable

MOST_SOURCE_BYTES = 1_000_000
MOST_STUDENT_SOURCE_BYTES = 4_000_000
MOST_SOURCE_FILES = 200
MOST_NOTEBOOK_BYTES = 20_000_000
MOST_INNER_ZIP_BYTES = 100_000_000
MOST_INNER_ZIP_ENTRIES = 50_000
MOST_INNER_ZIP_UNPACKED_BYTES = 1_000_000_000
MOST_STUDENT_UNPACKED_BYTES = 200_000_000
"""Of all one student's zips and notebooks together."""
MOST_ZIP_DEPTH = 3
MOST_PATH_LENGTH = 500
# Students hand in the whole of a kit from `pack students`. Its checker is no work of theirs.
KIT_DATA = "check.data"
_KIT_SCRIPT_START = b'"""Check your work on the cases that your teacher handed out.'


@dataclass
class Handin:
    """One student's attempt, as a layout found it. Paths are within the student's own files."""

    person: Person
    entries: list[Entry] = field(default_factory=list)
    submitted_at: datetime | None = None
    marked_late: bool = False
    moodle_status: str | None = None
    """Their Status cell, if there is a Moodle worksheet."""
    other_attempts: tuple[datetime, ...] = ()
    notes: list[Note] = field(default_factory=list)
    doubts: list[Note] = field(default_factory=list)
    """Guesses about this hand-in, for the teacher to check."""
    held: Note | None = None
    """Why a guess would be too risky. The student gets no grade, and never a zero."""
    feedback_paths: dict[str, str] = field(default_factory=dict)
    """For each name under which the LMS can show feedback: its path in the zip, without suffix."""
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
    """The Python files, in UTF-8."""
    notes: tuple[Note, ...] = ()
    problems: tuple[Note, ...] = ()
    """Why there is nothing to grade."""
    data: dict[str, bytes] = field(default_factory=dict)
    """The files that are not Python. A copy of one of the teacher's is empty."""
    originals: dict[str, bytes] = field(default_factory=dict)
    """The Python files as they were handed in, which is what a patch applies to."""
    names: tuple[str, ...] = ()
    """Every file that was handed in, even one that was too large to read."""
    notebooks: dict[str, Notebook] = field(default_factory=dict)
    """Those that may go back with feedback."""


class _TooMuch(Exception):
    """A student's files are past a limit on all of them together, so none is graded."""

    def __init__(self, kind: Intake, *limits: object) -> None:
        super().__init__(kind, *limits)
        self.problem = note(kind, *limits)


class _Gathering:
    def __init__(self, going_back: Collection[str]) -> None:
        self._going_back = going_back
        self.notebooks: dict[str, Notebook] = {}
        self.files: dict[str, bytes] = {}
        self.originals: dict[str, bytes] = {}
        self.names: list[str] = []
        self.notes: list[Note] = []
        self.others: list[Entry] = []
        self.refused_code: list[str] = []
        self.refused_other: list[str] = []
        self._unpacked_bytes = self._source_bytes = 0

    def add(self, entries: list[Entry], depth: int = 0) -> None:
        files = [entry for entry in listing.without_clutter(entries) if not entry.is_folder]
        self.names += [entry.name for entry in files]
        if len(self.names) > listing.MOST_STUDENT_ENTRIES:
            raise _TooMuch(Intake.TOO_MANY_FILES, f"{listing.MOST_STUDENT_ENTRIES:,}")
        # Plain sources first, so that they keep their names when a notebook has the same one.
        for entry in sorted(files, key=lambda entry: not entry.name.lower().endswith(".py")):
            kind = os.path.splitext(entry.name.lower().removesuffix(".txt"))[1][1:]
            try:
                self._add(entry, kind, depth)
            except Refused as error:
                is_code = kind in ("py", "ipynb") or entry.climbs_out
                refused = self.refused_code if is_code else self.refused_other
                refused.append(f"{entry.name} {error}")

    def _add(self, entry: Entry, kind: str, depth: int) -> None:
        if entry.refusal:
            raise Refused(entry.refusal)
        stem = entry.name[: entry.name.lower().rfind(f".{kind}")]
        if kind == "py":
            source = entry.read(MOST_SOURCE_BYTES)
            if not source.startswith(_KIT_SCRIPT_START):
                self._keep(stem, source)
        elif kind == "ipynb":
            notebook = notebooks.read(self._unpack(entry, MOST_NOTEBOOK_BYTES))
            if entry.name in self._going_back:
                self.notebooks[entry.name] = notebook
            code, written = notebooks.code_of(entry.name, notebook)
            for module, source in written.items():
                self._keep("/".join([*entry.parts[:-1], module]), source)
            name = self._keep(stem, code)
            self.notes.append(note(Intake.NOTEBOOK_READ, name, file=entry.name))
        elif kind == "zip":
            if depth == MOST_ZIP_DEPTH:
                raise Refused(f"is more than {MOST_ZIP_DEPTH} zips deep")
            stream = io.BytesIO(self._unpack(entry, MOST_INNER_ZIP_BYTES))
            inner = listing.of_zip(stream, MOST_INNER_ZIP_ENTRIES, MOST_INNER_ZIP_UNPACKED_BYTES)
            folder = stem.split("/")
            self.add([each.at(*folder, *each.parts) for each in inner], depth + 1)
        elif entry.parts[-1] != KIT_DATA:
            self.others.append(entry)

    def _unpack(self, entry: Entry, most_bytes: int) -> bytes:
        data = entry.read(most_bytes)
        self._unpacked_bytes += len(data)
        if self._unpacked_bytes > MOST_STUDENT_UNPACKED_BYTES:
            raise _TooMuch(Intake.TOO_MUCH_TO_UNPACK, megabytes(MOST_STUDENT_UNPACKED_BYTES))
        return data

    def _keep(self, stem: str, source: bytes) -> str:
        if len(source) > MOST_SOURCE_BYTES or len(stem) > MOST_PATH_LENGTH:
            raise Refused("holds too much code, or has too long a name")
        self._source_bytes += len(source)
        if len(self.files) == MOST_SOURCE_FILES or self._source_bytes > MOST_STUDENT_SOURCE_BYTES:
            raise _TooMuch(
                Intake.TOO_MUCH_PYTHON, MOST_SOURCE_FILES, megabytes(MOST_STUDENT_SOURCE_BYTES)
            )
        name, copy = f"{stem}.py", 1
        while name in self.files:
            copy += 1
            name = f"{stem} ({copy}).py"
        encoding = decoding.python_encoding(source)
        if not encoding:
            encoding = decoding.encoding_of(source)
            if encoding in decoding.GUESSED_ENCODINGS:
                self.notes.append(note(Intake.GUESSED_ENCODING, file=name))
        recoded = decoding.utf8_source(source, encoding)
        self.originals[name] = source
        self.files[name] = source if recoded == source else recoded  # One copy is held, not two.
        return name


def gather(handin: Handin, read_data: DataReader) -> Submission:
    found = _Gathering(handin.feedback_paths)
    try:
        found.add(handin.entries)
    except _TooMuch as error:
        return Submission(handin, {}, tuple(handin.notes), (error.problem,))
    finally:
        handin.entries = []  # They hold the archive open.
    notes = handin.notes + found.notes
    refused = filter(None, (found.refused_code, found.refused_other))
    problems = [note(Intake.REFUSED, *files) for files in refused]
    if found.files and not found.refused_code:
        # All the code was read, so a refusal of any other file is only worth a note.
        data, left_out = read_data(found.others)
        notes += [*left_out, *problems]
        names = tuple(sorted(found.names))
        return Submission(
            handin, found.files, tuple(notes), (), data, found.originals, names, found.notebooks
        )
    if found.others and not found.files:
        problems.append(note(Intake.ONLY_OTHER_FILES, *(entry.name for entry in found.others)))
    return Submission(handin, {}, tuple(notes), tuple(problems) or (note(Intake.NO_PYTHON),))


def list_path(path: Path, stack: contextlib.ExitStack, leave: Collection[Path]) -> list[Entry]:
    if path.is_dir():
        return listing.of_folder(path, leave)
    if not path.exists():
        raise Refused("does not exist")
    if not path.is_file():
        raise Refused(listing.NOT_ORDINARY)
    if path.suffix.lower() != ".zip":
        return [listing.of_file(path)]
    try:
        stream = stack.enter_context(open(path, "rb", buffering=0))  # noqa: SIM115
    except OSError as error:
        raise unreadable(error) from None
    return listing.of_zip(stream, listing.MOST_ARCHIVE_ENTRIES, listing.MOST_ARCHIVE_BYTES)


def single_handin(path: Path, entries: list[Entry]) -> Handin:
    student = listing.of_file(path.resolve()).name
    student = student if path.is_dir() else student.rpartition(".")[0] or student
    return Handin(Person(student, labels=(student,)), entries)


def read_one(path: Path, given: Collection[str] = ()) -> Submission:
    """A file, a folder or a zip that is all one student's."""
    with contextlib.ExitStack() as stack:
        try:
            return gather(single_handin(path, list_path(path, stack, ())), DataReader(given))
        except Refused as error:
            raise InputError(f"{path} {error}. Give one student's file, folder or zip.") from None
