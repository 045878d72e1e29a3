"""Turn bytes from a student's process into records, trusting none of them.

A reply is one line: a tag, a space and a JSON object whose keys are a record's fields.
"""

import json
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

from grader.common.notes import Note
from grader.protocol import values
from grader.protocol.job import Ending, Loading, Source, Trace, Transcript
from grader.protocol.kinds import REFUSALS
from grader.runner import records


class BadReply(Exception):
    """The channel held something that the worker would not have written."""


@dataclass(frozen=True)
class Position:
    """Where a top-level statement starts. The worker sends this before it runs one."""

    file: str
    line: int
    column: int


@dataclass(frozen=True)
class Reload:
    """What the worker has spent on running the top level again, since it last said."""

    microseconds: int


@dataclass(frozen=True)
class Lacking:
    """A module, a function or a `Lack`. The WebAssembly guest sends this when it is first met."""

    name: str


Record = TypeVar("Record", Lacking, Source, Position, Reload, Loading, Trace, Transcript)
SHORT_REPLY_BYTES = 1000
# A refusal is one of a fixed few, and carries no text.
_REFUSALS = frozenset(map(Note, REFUSALS))


def _check_transcript(seen: Transcript) -> None:
    for step in seen.observations:
        if bool(step.value) == bool(step.error):
            raise BadReply
        for text in filter(None, (step.value, step.arguments)):
            values.flatten(values.decode(text))
    if not seen.observations:
        possible = seen.ending in (Ending.TIMEOUT, Ending.MEMORY_LIMIT)
    elif any(step.error for step in seen.observations):
        possible = seen.ending is Ending.RAISED
    else:
        possible = seen.ending is Ending.RETURNED
    # Only the parent can say why a case crashed, or that it broke a rule.
    if not possible or seen.cause or seen.breach:
        raise BadReply


def parse(record: type[Record], body: bytes) -> Record:
    try:
        made = records.build(record, json.loads(body))
        if isinstance(made, Transcript):
            _check_transcript(made)
    except (ValueError, RecursionError) as error:
        raise BadReply from error
    if isinstance(made, Loading | Transcript) and not _REFUSALS.issuperset(made.refused):
        raise BadReply
    return made


@lru_cache(maxsize=2048)
def _common_transcript(body: bytes) -> Transcript:
    return parse(Transcript, body)


def transcript(body: bytes) -> Transcript:
    """Parse a case's reply.

    Nearly all of a class's replies are one of a few short lines, so those are parsed once.
    """
    return _common_transcript(body) if len(body) < SHORT_REPLY_BYTES else parse(Transcript, body)


class Splitter:
    """Splits a stream into replies, holding no more than one line of bounded length."""

    def __init__(self, line_bytes: int) -> None:
        self._line_bytes = line_bytes
        self._partial = b""

    def feed(self, data: bytes) -> list[tuple[bytes, bytes]]:
        """Finished lines as (tag, body). An overlong line has an empty tag, which nobody takes."""
        *lines, self._partial = (self._partial + data).split(b"\n")
        if len(self._partial) > self._line_bytes:
            lines.append(b"")
            self._partial = b""
        parts = (line.partition(b" ") if len(line) <= self._line_bytes else None for line in lines)
        return [(part[0], part[2]) if part else (b"", b"") for part in parts]
