"""Keep the start of what a submission prints, and discard the rest."""

import builtins
import contextlib
import io
import sys
from collections.abc import Callable
from typing import Any

from grader.execution.worker.failures import without_addresses

_print = print


class _Sink(io.RawIOBase):
    def __init__(self, room: int, when_full: Callable[[], None]) -> None:
        self.room, self._when_full = room, when_full
        self.kept = b""

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, data: Any) -> int:
        if len(self.kept) <= self.room:
            self.kept += bytes(data[: self.room + 1 - len(self.kept)])
        else:
            self._when_full()
        return len(data)


class _Buffer(io.BufferedWriter):
    def close(self) -> None:
        """A student's wrapper round sys.stdout.buffer closes it when the wrapper is collected."""


class Capture:
    def __init__(self, limit_bytes: int) -> None:
        self._limit = limit_bytes
        self._open()

        def quiet(*values: object, file: Any = None, **options: Any) -> None:
            if (sys.stdout if file is None else file) is not self._stream:
                _print(*values, file=file, **options)

        self._quiet = quiet

    def _silence(self) -> None:
        """Megabytes of trace that nobody will see should not use up the student's time."""
        if builtins.print is _print:
            vars(builtins)["print"] = self._quiet

    def _open(self) -> None:
        self._sink = _Sink(self._limit, self._silence)
        buffer = _Buffer(self._sink)
        self._stream = io.TextIOWrapper(buffer, "utf-8", "backslashreplace", newline="\n")

    def start(self) -> None:
        self.take()
        sys.stdout = sys.stderr = self._stream

    def take(self) -> str:
        if sys.stdout is not self._stream:  # A wrapper of the student's own may hold some back.
            with contextlib.suppress(Exception):
                sys.stdout.flush()
        sink = self._sink
        try:
            self._stream.flush()
        except ValueError:  # Detached.
            self._open()
        kept, sink.kept = sink.kept, b""
        if builtins.print is self._quiet:
            builtins.print = _print
        if not kept:
            return ""
        text = without_addresses(kept[: self._limit].decode(errors="replace"))
        return text + "\n[the rest was cut]" if len(kept) > self._limit else text
