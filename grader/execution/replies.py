"""Turn bytes from a student's process into records, trusting none of them.

A reply is one line: a tag, a space and a JSON object whose keys are a record's fields.
"""

import json
from dataclasses import dataclass, fields
from functools import lru_cache
from typing import Any, TypeVar

from grader.execution import values
from grader.execution.unit import Ending, Loading, Observation, Source


class BadReply(Exception):
    """The channel held something that the worker would not have written."""


@dataclass(frozen=True)
class Step:
    """A top-level statement is about to run."""

    file: str
    line: int
    column: int


Record = TypeVar("Record", Source, Step, Loading, Observation)
MAX_TEXT = 1000
_LONG_FIELDS = ("values", "arguments", "output")


def _checked(name: str, kind: object, value: Any) -> object:
    if kind is Ending:
        return Ending(value)
    if kind == tuple[str, ...] and type(value) is list and len(value) <= MAX_TEXT:
        return tuple(_checked(name, str, item) for item in value)
    if type(value) is not kind or (kind is int and not 0 <= value < 10**9):
        raise ValueError(name)
    if kind is str and name not in _LONG_FIELDS and len(value) > MAX_TEXT:
        raise ValueError(name)
    return value


def build(record: type[Record], data: object) -> Record:
    """Make the record from parsed JSON, checking every field's type and size."""
    try:
        if not isinstance(data, dict):
            raise TypeError
        kinds = {field.name: field.type for field in fields(record)}
        checked: dict[str, Any] = {key: _checked(key, kinds[key], data[key]) for key in data}
        for text in (*checked.get("values", ()), *checked.get("arguments", ())):
            values.flatten(values.decode(text))
        return record(**checked)
    except (KeyError, TypeError, ValueError) as error:
        raise BadReply from error


def parse(record: type[Record], body: bytes) -> Record:
    try:
        return build(record, json.loads(body))
    except (ValueError, RecursionError) as error:
        raise BadReply from error


@lru_cache(maxsize=2048)
def _common_observation(body: bytes) -> Observation:
    return parse(Observation, body)


def observation(body: bytes) -> Observation:
    """Nearly all of a class's replies are one of a few short lines, so those are parsed once."""
    return _common_observation(body) if len(body) < 1000 else parse(Observation, body)


class Lines:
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
