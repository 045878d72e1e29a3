"""Make a record from parsed JSON, checking the type and size of every field."""

from dataclasses import fields, is_dataclass
from enum import StrEnum
from functools import cache
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from grader.execution.kinds import Running
from grader.execution.unit import Ending
from grader.notes import Note

Record = TypeVar("Record")
MOST_CHARACTERS = 1000
MOST_ITEMS = 1000
MOST_DETAILS = 20
DEEPEST_NOTE = 4
"""A note, its cause, that one's cause and so on."""
_LARGEST_NUMBER = 10**9
# The length of a reply is all that bounds these.
_LONG_FIELDS = {"value", "arguments", "printed", "screen", "observations", "breaches"}


@cache
def _field_types(record: Any) -> dict[str, Any]:
    hints = get_type_hints(record)
    return {field.name: hints[field.name] for field in fields(record)}


def _checked(name: str, kind: Any, value: Any, depth: int) -> object:
    if kind in (str, int, bool):
        if type(value) is not kind:
            raise ValueError(name)
        if isinstance(value, int) and not 0 <= value < _LARGEST_NUMBER:
            raise ValueError(name)
        if isinstance(value, str) and name not in _LONG_FIELDS and len(value) > MOST_CHARACTERS:
            raise ValueError(name)
        return value
    if kind is Ending:
        return Ending(value)
    if kind is StrEnum:
        return Running(value)
    if is_dataclass(kind):
        return _record(kind, value, depth)
    inner = get_args(kind)[0]
    if get_origin(kind) is not tuple:  # What remains is `Note | None`.
        return None if value is None else _record(inner, value, depth)
    most = MOST_DETAILS if name == "details" else MOST_ITEMS
    if type(value) is not list or (name not in _LONG_FIELDS and len(value) > most):
        raise ValueError(name)
    return tuple(_checked(name, inner, item, depth) for item in value)


def _record(record: Any, data: object, depth: int) -> Any:
    if record is Note:
        depth += 1
    if not isinstance(data, dict) or depth > DEEPEST_NOTE:
        raise ValueError(record.__name__)
    types = _field_types(record)
    made = record(**{name: _checked(name, types[name], data[name], depth) for name in data})
    if record is Note and made.kind is Running.MISSING_PACKAGE and not made.details:
        raise ValueError("no package")
    return made


def build(record: type[Record], data: object) -> Record:
    """Raises ValueError, and nothing else, when the data does not fit."""
    try:
        made: Record = _record(record, data, 0)
    except (KeyError, TypeError) as error:
        raise ValueError(record.__name__) from error
    return made
