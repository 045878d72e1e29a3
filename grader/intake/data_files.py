"""Choose which of a student's other files are kept, for their code to read."""

from collections.abc import Collection

from grader.common.notes import Note, note
from grader.intake.entries import Entry
from grader.intake.kinds import Intake
from grader.intake.refusals import MEGABYTE, Refused
from grader.protocol.placing import teachers_file

MOST_DATA_BYTES = 10_000_000
MOST_DATA_FILES = 200
MOST_CLASS_DATA_BYTES = 1_000_000_000
"""A class is held in memory, so in a large one each student has an equal share of this."""


class DataReader:
    """Reads the data files of a class. `given` are the names of the teacher's `files:`."""

    def __init__(self, given: Collection[str], students: int = 1) -> None:
        self._given = given
        self._most_bytes = min(MOST_DATA_BYTES, MOST_CLASS_DATA_BYTES // students)
        self._shared: dict[bytes, bytes] = {}

    def __call__(self, entries: list[Entry]) -> tuple[dict[str, bytes], list[Note]]:
        """One student's files, smallest first while they fit, and a note on any others."""
        # The teacher's file takes the place of a copy, so only the copy's name is needed.
        data = {entry.name: b"" for entry in entries if teachers_file(entry.name, self._given)}
        own = [entry for entry in entries if entry.name not in data]
        room_bytes, room_files, left_out = self._most_bytes, MOST_DATA_FILES, []
        notes = []
        for entry in sorted(own, key=lambda entry: (entry.size_bytes, entry.name)):
            if not room_files or entry.size_bytes > room_bytes:
                left_out.append(entry.name)
                continue
            try:
                content = entry.read(self._most_bytes)
            except Refused as error:
                notes.append(note(Intake.DATA_UNREADABLE, error, file=entry.name))
                continue
            data[entry.name] = self._shared.setdefault(content, content)
            room_bytes, room_files = room_bytes - len(content), room_files - 1
        if left_out:
            limits = f"{self._most_bytes / MEGABYTE:.2g}", MOST_DATA_FILES
            notes.append(note(Intake.TOO_MUCH_DATA, *limits, *left_out))
        return dict(sorted(data.items())), notes
