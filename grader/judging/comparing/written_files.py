"""Compare the files that a case wrote with those that the reference wrote."""

import base64
import re
from collections.abc import Mapping
from dataclasses import replace

from grader.common.notes import Note, note
from grader.exercise.model import Case, Comparison
from grader.judging.comparing.first_difference import exact
from grader.judging.kinds import Difference
from grader.protocol.job import Transcript, WrittenFile


def of(transcript: Transcript) -> tuple[WrittenFile, ...]:
    return transcript.observations[-1].files if transcript.observations else ()


def content(file: WrittenFile) -> bytes | None:
    """Its bytes, unless it was removed, was too large to send, or came in a forged reply."""
    try:
        data = base64.b64decode(file.content, validate=True)
    except ValueError:
        return None
    return data if len(data) == file.size_bytes and not file.removed else None


def text(file: WrittenFile) -> str | None:
    """Its text, if it is UTF-8 without null characters."""
    data = content(file)
    try:
        return None if data is None or b"\0" in data else data.decode()
    except UnicodeDecodeError:
        return None


def _difference(expected: WrittenFile, seen: WrittenFile | None, how: Comparison) -> Note | None:
    name = expected.name
    if expected.removed:
        return None if seen and seen.removed else note(Difference.FILE_NOT_REMOVED, name)
    if seen is None or seen.removed:
        return note(Difference.FILE_NOT_WRITTEN, name)
    if seen.digest == expected.digest:
        return None
    wanted, data = text(expected), content(seen)
    if wanted is None or data is None:
        return note(Difference.FILE_BYTES, name, seen.size_bytes, expected.size_bytes)
    cause = exact(wanted, data.decode(errors="replace"), how)
    return note(Difference.FILE_TEXT, name, cause=cause) if cause else None


def difference(expected: Transcript, seen: Transcript, how: Comparison) -> Note | None:
    """How the first of the reference's files that is wrong differs. Other files are ignored."""
    # Code in `src/` may well write at the top of its project, where the teacher's files lie too.
    above = {re.sub(r"^(\.\./)+", "", file.name): file for file in of(seen)}
    written = above | {file.name: file for file in of(seen)}
    found = (_difference(file, written.get(file.name), how) for file in of(expected))
    return next(filter(None, found), None)


def without_unchanged(case: Case, reference: Transcript, given: Mapping[str, bytes]) -> Transcript:
    """Leave out each of the teacher's files that the reference wrote back with the same text.

    Only its line ends, say, have changed. Code that leaves it alone is right, and reports no file.
    """

    def is_changed(file: WrittenFile) -> bool:
        wanted = text(file)
        if wanted is None or file.name not in given:
            return True
        return bool(exact(wanted, given[file.name].decode(errors="replace"), case.group.compare))

    if not of(reference):
        return reference
    *earlier, last = reference.observations
    last = replace(last, files=tuple(filter(is_changed, last.files)))
    return replace(reference, observations=(*earlier, last))
