"""Keep what a submission prints: the start of the screen, and on request all standard output."""

import builtins
import contextlib
import io
import os
import re
import sys
from collections.abc import Callable
from typing import Any

from grader.protocol.screen import OVERFLOW, PRINTED, TYPED, UNCOMPARED
from grader.worker.runtime import descriptors
from grader.worker.runtime.exceptions import without_addresses, without_object_addresses

_print, _read, plain_input = print, os.read, input
_SAME_ROLE = re.compile(f"{PRINTED}+|{UNCOMPARED}+|{TYPED}+".encode())


class _Kept:
    """The first bytes of a stream. The steps of a case share its room."""

    def __init__(self, room: int) -> None:
        self.room = room
        self.data = bytearray()
        self.overflowed = False

    def add(self, data: bytes) -> None:
        part = data[: self.room]
        self.data += part
        self.room -= len(part)
        self.overflowed |= len(part) < len(data)

    def mark(self) -> tuple[int, int, bool]:
        return len(self.data), self.room, self.overflowed

    def rewind(self, mark: tuple[int, int, bool]) -> None:
        length, self.room, self.overflowed = mark
        del self.data[length:]

    def take(self) -> tuple[bytes, bool]:
        taken = bytes(self.data), self.overflowed
        self.data.clear()
        self.overflowed = False
        return taken


Mark = list[tuple[_Kept, tuple[int, int, bool]]]


class _Sink(io.RawIOBase):
    def __init__(self, descriptor: int, receive: Callable[[bytes], None]) -> None:
        self._descriptor, self._receive = descriptor, receive

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._descriptor

    def write(self, data: Any) -> int:
        self._receive(bytes(data))
        return len(data)

    def close(self) -> None:
        """A student's wrapper round sys.stderr.buffer closes it when the wrapper is collected."""


class _Buffer(io.BufferedWriter):
    def close(self) -> None:
        """The same goes for sys.stdout.buffer."""


def _text_stream(binary: Any, write_through: bool) -> io.TextIOWrapper:
    return io.TextIOWrapper(binary, "utf-8", "backslashreplace", "\n", write_through=write_through)


class Capture:
    def __init__(self, screen_bytes: int) -> None:
        self._screen_bytes = screen_bytes
        self._screen = _Kept(screen_bytes)
        self._roles = bytearray()
        """A letter for each byte of the screen. Any beyond its end are left over, and unused."""
        self._printed: _Kept | None = None
        self._written = self._prompting = self._silenced = False
        self._descriptor: int | None = None
        """Reads what was written to descriptor 1 itself."""
        self._open()

        def quiet(*values: object, file: Any = None, **options: Any) -> None:
            target = sys.stdout if file is None else file
            ours = target is self._stdout or target is self._stderr
            if not (ours and self._silenced):  # The student may have kept this under another name.
                _print(*values, file=file, **options)

        def input(prompt: object = "", /) -> str:
            self._flush()
            self._prompting = True
            try:
                return plain_input(prompt)  # It flushes the prompt before it reads.
            finally:
                self._prompting = False

        self._quiet = quiet
        vars(builtins)["input"] = input

    def _open(self) -> None:
        self._stdout = _text_stream(_Buffer(_Sink(1, self._from_stdout)), write_through=False)
        self._stderr = _text_stream(_Sink(2, self._from_stderr), write_through=True)

    def follow_descriptor(self, folder: str) -> None:
        """Keep what goes to descriptor 1 too, as from `open(sys.stdout.fileno(), "w")`."""
        if self._descriptor is None:
            self._descriptor = descriptors.attach(1, folder)

    def _drain(self) -> None:
        with contextlib.suppress(OSError):
            while self._descriptor is not None and (data := _read(self._descriptor, 1 << 16)):
                self._keep(data)

    def _from_stdout(self, data: bytes) -> None:
        self._drain()
        self._keep(data)

    def _keep(self, data: bytes) -> None:
        if self._printed and not self._prompting:
            self._printed.add(data)
            self._show(data, PRINTED)
        else:
            self._show(data, UNCOMPARED)

    def _from_stderr(self, data: bytes) -> None:
        if self._screen.room:  # What was printed before this belongs above it.
            with contextlib.suppress(ValueError, RuntimeError):
                self._stdout.flush()
        self._show(data, UNCOMPARED)

    def _show(self, data: bytes, role: str) -> None:
        self._written = True
        self._roles[len(self._screen.data) :] = role.encode() * min(len(data), self._screen.room)
        self._screen.add(data)
        # Megabytes of trace that nobody will see should not use up the student's time.
        wanted = not self._screen.overflowed or (self._printed and not self._printed.overflowed)
        if not wanted and builtins.print is _print:
            self._silenced = True
            vars(builtins)["print"] = self._quiet

    def _flush(self) -> None:
        if sys.stdout is not self._stdout or sys.stderr is not self._stderr:
            for stream in (sys.stdout, sys.stderr):  # A student's own wrapper may hold some back.
                with contextlib.suppress(Exception):
                    stream.flush()
        if self._descriptor is not None:
            self._drain()
        try:
            self._stdout.flush()
        except ValueError:  # The student detached the stream from its buffer.
            self._open()

    def install(self) -> None:
        """Become the standard streams, whatever the last case did to them."""
        if not self._stderr.buffer:  # The student detached it.
            self._open()
        if sys.stdout is not self._stdout or sys.stderr is not self._stderr:
            self._flush()
            sys.stdout, sys.stderr = self._stdout, self._stderr
            vars(sys).update(__stdout__=self._stdout, __stderr__=self._stderr)

    def begin_case(self, printed_bytes: int) -> None:
        """Drop what the top level printed. With `printed_bytes`, keep standard output apart too."""
        self.take()
        self._screen.room = self._screen_bytes
        self._printed = _Kept(printed_bytes) if printed_bytes else None

    def echo(self, typed: bytes) -> None:
        """Show a line of input as a terminal would. It is no part of what was printed."""
        self._flush()
        self._show(typed, TYPED)

    def mark(self) -> Mark:
        self._flush()
        return [(kept, kept.mark()) for kept in (self._screen, self._printed) if kept]

    def rewind(self, mark: Mark) -> None:
        """Forget what was written since the mark, which must be from the same step."""
        self._flush()
        for kept, place in mark:
            kept.rewind(place)
        self._unsilence()

    def _unsilence(self) -> None:
        self._silenced = False
        if builtins.print is self._quiet:
            builtins.print = _print

    def take(self) -> dict[str, Any]:
        """What was written since the last call, as fields of an `Observation`."""
        self._flush()
        if not self._written:
            return {}
        self._written = False
        self._unsilence()
        fields = self._take_screen()
        if self._printed:
            data, overflowed = self._printed.take()
            printed = without_object_addresses(data.decode(errors="replace"))
            fields["printed"] = printed + (OVERFLOW if overflowed else "")
        return fields

    def _take_screen(self) -> dict[str, Any]:
        data, cut = self._screen.take()
        screen = roles = ""
        for run in _SAME_ROLE.finditer(self._roles[: len(data)]):
            part = without_addresses(data[run.start() : run.end()].decode(errors="replace"))
            screen += part
            roles += chr(run[0][0]) * len(part)
        return {"screen": screen, "roles": roles.rstrip(UNCOMPARED), "cut": cut}
