"""Keep the position right in files that are opened for appending, or for reading and writing.

The guest's C library has two faults. In append mode it undoes any `seek`, so "a+" can read nothing.
And it keeps one position for reading and one for writing, which only a `seek` brings together.
"""

import builtins
import functools
import io
import os
from typing import Any

_open = open


def _without_append(path: str, flags: int) -> int:
    return os.open(path, flags & ~os.O_APPEND, 0o666)


def _write(raw: io.FileIO, data: bytes) -> int:
    if "a" in raw.mode:
        raw.seek(0, os.SEEK_END)
    written = io.FileIO.write(raw, data)
    raw.seek(1, os.SEEK_CUR)  # A `seek` that does not move would be ignored.
    raw.seek(-1, os.SEEK_CUR)
    return written


@functools.wraps(_open)
def _mended_open(*arguments: Any, **options: Any) -> Any:
    mode = str(arguments[1] if len(arguments) > 1 else options.get("mode"))
    if "a" in mode:
        options.setdefault("opener", _without_append)
    stream = _open(*arguments, **options)
    if ("a" in mode or "+" in mode) and stream.seekable():
        binary = getattr(stream, "buffer", stream)
        raw = getattr(binary, "raw", binary)
        raw.write = functools.partial(_write, raw)
    return stream


def mend() -> None:
    vars(builtins)["open"] = vars(io)["open"] = _mended_open
