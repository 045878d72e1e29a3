"""Standard input as a person at a terminal gives it: a line at a time, shown as it is typed."""

import getpass
import io
import os
import sys
from collections.abc import Callable
from typing import Any

from grader.worker.runtime import descriptors
from grader.worker.runtime.capture import Capture, Mark

# Reading until the input ends meets that end a few times. This many is a loop that will not stop.
_MOST_READS_AT_END = 200


class Starved(BaseException):
    """Breaks out of a loop that keeps asking for input after the last of it."""


class _Keys(io.RawIOBase):
    name = "<stdin>"

    def __init__(self, read: Callable[[int], bytes]) -> None:
        self._read = read

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 0

    def readinto(self, buffer: Any) -> int:
        data = self._read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


class Keyboard:
    def __init__(self, capture: Capture, folder: str, give_up: Callable[[], None]) -> None:
        """`give_up` ends the process, for a loop that swallows even `Starved`."""
        self._capture, self._folder, self._give_up = capture, folder, give_up
        vars(getpass)["getpass"] = _getpass  # The real one asks the terminal.
        self._waiting = io.BytesIO()
        self._stdin = self._open()
        self._in_case = self._used = False
        self._reads_at_end = 0
        self._before_end: Mark = []
        self.lines = 0
        """How many lines the case has to type."""
        self.starved: Starved | None = None
        """Set if this step kept asking for input, whatever it then did with the exception."""

    def _open(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(io.BufferedReader(_Keys(self._read)), "utf-8", "surrogateescape")

    def install(self) -> None:
        """Become standard input, with nothing to read, whatever the last case did to it."""
        self._in_case = False
        if self._used or not self._stdin.buffer or self._stdin.closed:
            self._waiting, self._stdin = io.BytesIO(), self._open()
            self._used, self.lines = False, 0
            if fileinput := sys.modules.get("fileinput"):
                vars(fileinput)["_state"] = None  # It allows one unfinished reader in a process.
        sys.stdin = sys.__stdin__ = self._stdin  # type: ignore[misc]

    def begin_case(self, text: str) -> None:
        self._in_case = True
        if text:
            data = text.encode(errors="replace")
            self._waiting, self._used, self.lines = io.BytesIO(data), True, len(data.splitlines())
            os.close(descriptors.attach(0, self._folder, data))
            if not self._stdin.buffer or self._stdin.closed:  # The top level did that.
                sys.stdin = self._stdin = self._open()

    def begin_step(self) -> None:
        self._reads_at_end, self.starved = 0, None

    def _read(self, size: int) -> bytes:
        self._used = True
        data = self._waiting.readline(size)
        if data:
            unfinished_last_line = len(data) < size and not data.endswith(b"\n")
            self._capture.echo(data + b"\n" if unfinished_last_line else data)
        elif self._in_case:
            self._read_at_end()
        return data

    def _read_at_end(self) -> None:
        self._reads_at_end += 1
        if self._reads_at_end == 1:
            self._before_end = self._capture.mark()
        elif self.starved:
            self._give_up()
        elif self._reads_at_end > _MOST_READS_AT_END:
            self.starved = Starved()
            raise self.starved

    def forget_repeats(self) -> None:
        """Drop what a starved step printed after the first question that had no answer."""
        self._capture.rewind(self._before_end)


def _getpass(prompt: str = "Password: ", stream: object = None, **options: object) -> str:
    return input(prompt)
