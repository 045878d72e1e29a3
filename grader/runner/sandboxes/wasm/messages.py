"""What the grader and the host process say to each other through their two pipes."""

import struct
from enum import IntEnum, auto
from typing import IO, NamedTuple

_HEAD = struct.Struct("!BdI")


class Kind(IntEnum):
    # To the host.
    SETTINGS = auto()  # as JSON, since they can be too long for a command line
    RUN = auto()  # the request
    STOP = auto()
    # From the host. Each guest's last message is one of the last four.
    REPLY = auto()  # some of what the worker wrote
    RUNNING = auto()
    ASLEEP = auto()
    OUT_OF_FUEL = auto()
    FOLDER_FULL = auto()  # after which the host ends
    ENDED = auto()  # the exit code, negative for the signal that a process would have died of
    BROKEN = auto()  # what went wrong in the host


LAST = (Kind.OUT_OF_FUEL, Kind.FOLDER_FULL, Kind.ENDED, Kind.BROKEN)


class GuestStopped(Exception):
    """Ends a guest, in the host, once the grader has said STOP."""


class Message(NamedTuple):
    kind: int
    seconds: float = 0
    """The guest's clock, which never goes back."""
    data: bytes = b""

    def packed(self) -> bytes:
        return _HEAD.pack(self.kind, self.seconds, len(self.data)) + self.data


def receive(stream: IO[bytes]) -> Message | None:
    """Read the next message, or None once the other side has gone."""
    head = stream.read(_HEAD.size)
    if len(head) < _HEAD.size:
        return None
    kind, seconds, length = _HEAD.unpack(head)
    data = stream.read(length)
    return Message(kind, seconds, data) if len(data) == length else None
