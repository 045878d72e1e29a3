"""Send replies to the grader: a tag, a space and a JSON object on each line."""

import json
import os
from collections.abc import Callable

from grader.common.notes import Note
from grader.common.text import shorten

_LONGEST_DETAIL = 900
Write = Callable[[bytes], int]
"""Writes some of the bytes, and says how many."""


def _plain(note: Note) -> dict[str, object]:
    """A note as JSON, within the sizes that the parent accepts."""
    details = [shorten(detail, _LONGEST_DETAIL) for detail in note.details]
    return vars(note) | {"details": details, "file": shorten(note.file, _LONGEST_DETAIL)}


# Our own references, in case the student's code replaces these functions.
as_json = json.JSONEncoder(check_circular=False, default=_plain).encode
end_process = os._exit


class Channel:
    def __init__(self, write: Write, without_paths: Callable[[str], str]) -> None:
        self._write, self._without_paths = write, without_paths

    def send(self, tag: object, **fields: object) -> None:
        data = f"{tag} {self._without_paths(as_json(fields))}\n".encode()
        while data:
            data = data[self._write(data) :]
