"""Keep a host process, and show each of its guests to `Attempt` as if it were a process."""

import json
import time
from typing import Any

from grader.common.errors import GraderFault
from grader.common.notes import Note
from grader.protocol.kinds import Running
from grader.runner.sandboxes import interpreters
from grader.runner.sandboxes.wasm import messages
from grader.runner.sandboxes.wasm.messages import Kind, Message

_GONE = Message(Kind.BROKEN, data=b"it was killed")
_PAST_ANY_LIMIT = 1e12
_MOST_BYTES = 1 << 21
"""In one read, so that a flood of replies cannot keep us from checking the clock."""
_STOPPING_SECONDS = 0.3
"""Waiting longer for a guest to stop would cost more than starting another host."""
Host = interpreters.Piped[Message]
"""The process in which guests run, one at a time."""


class WarmHost:
    """A launcher that keeps its host until a guest will not stop."""

    def __init__(self, settings: dict[str, Any]) -> None:
        self._settings = Message(Kind.SETTINGS, data=json.dumps(settings).encode())
        self._start()

    def _start(self) -> None:
        self._host = Host("grader.runner.sandboxes.wasm.host", {}, messages.receive, _GONE)
        self._host.send(self._settings.packed())

    def launch(self, request: bytes) -> "Hosted":
        if self._host.killed:
            self._start()
        self._host.send(Message(Kind.RUN, data=request).packed())
        return Hosted(self._host)

    def close(self) -> None:
        self._host.kill()


class Hosted:
    """Plays a guest's messages back by the guest's own clock.

    Each `read` moves that clock on by the time asked for, however long the guest really took. So
    what `Attempt` sees and charges does not depend on the machine, unless the guest sleeps.
    """

    def __init__(self, host: Host) -> None:
        self._host = host
        self._seconds = 0.0
        self._next: Message | None = None
        """Received, but still in the future."""
        self._last = Message(Kind.RUNNING)
        self._replies = bytearray()
        self._out_of_fuel = False

    def read(self, seconds: float) -> tuple[bytes, bool]:
        if self._last.kind == Kind.OUT_OF_FUEL:
            self._out_of_fuel = True  # Only now, when the replies before it have been counted.
            return b"", False
        until, deadline = self._seconds + seconds, time.monotonic() + seconds
        while self._last.kind not in messages.LAST and len(self._replies) < _MOST_BYTES:
            self._next = self._next or self._receive(deadline)
            if self._next is None and self._last.kind == Kind.ASLEEP:
                break
            if self._next is None:
                return b"", False  # The guest has not got that far yet.
            if self._next.seconds > until:
                self._last = Message(Kind.RUNNING, until)
                break
            self._last, self._next = self._next, None
            if self._last.kind == Kind.REPLY:
                self._replies += self._last.data
        self._seconds = self._last.seconds
        replies, self._replies = bytes(self._replies), bytearray()
        return replies, self._last.kind in (Kind.ENDED, Kind.FOLDER_FULL)

    def _receive(self, deadline: float) -> Message | None:
        message = self._host.receive(deadline)
        if message and message.kind == Kind.BROKEN:
            self._host.kill()
            raise GraderFault(f"the worker failed: {message.data.decode(errors='replace')}")
        return message

    def cpu_seconds(self) -> float:
        """The guest's clock.

        A guest without fuel is past any limit, though `end` charges only what it burnt.
        """
        return _PAST_ANY_LIMIT if self._out_of_fuel else self._seconds

    def threads(self) -> tuple[int, bool]:
        return 1, self._last.kind == Kind.ASLEEP

    def end(self) -> tuple[float, Note]:
        if not self._host.killed and (self._next or self._last).kind not in messages.LAST:
            self._stop()
        if (self._next or self._last).kind == Kind.FOLDER_FULL:
            self._host.kill()
        if self._last.kind == Kind.FOLDER_FULL:
            return self._seconds, Note(Running.FOLDER_FULL)
        code = int(self._last.data) if self._last.kind == Kind.ENDED else -interpreters.SIGKILL
        return self._seconds, interpreters.death(code)

    def _stop(self) -> None:
        self._host.send(Message(Kind.STOP).packed())
        deadline = time.monotonic() + _STOPPING_SECONDS
        while time.monotonic() < deadline and (message := self._host.receive(deadline)):
            if message.kind in (Kind.ENDED, Kind.OUT_OF_FUEL):
                return
        self._host.kill()
