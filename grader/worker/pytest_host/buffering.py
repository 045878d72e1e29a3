"""Let a test read what has been printed with `sys.stdout.getvalue()`, as under `unittest -b`."""

import io
from typing import Any, TextIO

_MOST_CHARACTERS = 1 << 21
"""A loop that prints for ever should run out of time, and not out of memory."""
_OF_THE_COPY = ("getvalue", "read", "readline", "readlines", "seek", "tell", "truncate")


class Buffered:
    """A standard stream that also keeps a copy of what is written to it."""

    def __init__(self, stream: TextIO) -> None:
        self._stream, self._copy = stream, io.StringIO()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._copy if name in _OF_THE_COPY else self._stream, name)

    def write(self, text: str) -> int:
        if self._copy.tell() < _MOST_CHARACTERS:
            self._copy.write(text)
        return self._stream.write(text)

    def writelines(self, lines: list[str]) -> None:
        self.write("".join(lines))

    def forget(self) -> None:
        self._copy = io.StringIO()
