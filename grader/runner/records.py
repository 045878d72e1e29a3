"""Make a record from parsed JSON, checking the type and size of every field."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache, partial
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from grader.common.notes import Kind, Note
from grader.protocol.job import Ending
from grader.protocol.kinds import Running

Record = TypeVar("Record")
MOST_CHARACTERS = 1000
MOST_ITEMS = 1000
MOST_DETAILS = 20
DEEPEST_NOTE = 4
"""A note, its cause, that one's cause and so on."""
_LARGEST_NUMBER = 10**9
# The length of a reply is all that bounds these.
_LONG_FIELDS = {"value", "arguments", "printed", "screen", "roles", "content", "observations"}
_LONG_FIELDS |= {"readings", "suspected", "confirmed", "tokens"}

_Check = Callable[[Any, int], object]
"""Takes a field's JSON value and how deep in notes it is, and gives the field's value."""


@cache
def _checks(record: Any) -> dict[str, _Check]:
    """The check for each field of a record.

    Types are looked into once for each record, and not for each reply.
    """
    hints = get_type_hints(record)
    return {field.name: _check(field.name, hints[field.name]) for field in fields(record)}


def _check(name: str, kind: Any) -> _Check:
    if kind in (str, int, bool):
        return partial(_plain, name, kind)
    if kind is Ending:
        return lambda value, _: Ending(value)
    if kind is Kind:
        return lambda value, _: Running(value)
    if is_dataclass(kind):
        return partial(_record, kind)
    inner = get_args(kind)[0]
    if get_origin(kind) is tuple:
        return partial(_several, name, _check(name, inner))
    # What remains is `Note | None`.
    return lambda value, depth: None if value is None else _record(inner, value, depth)


def _plain(name: str, kind: Any, value: Any, depth: int) -> object:
    if type(value) is not kind:
        raise ValueError(name)
    if kind is int and not 0 <= value < _LARGEST_NUMBER:
        raise ValueError(name)
    if kind is str and len(value) > MOST_CHARACTERS and name not in _LONG_FIELDS:
        raise ValueError(name)
    return value


def _several(name: str, check: _Check, value: Any, depth: int) -> object:
    most = MOST_DETAILS if name == "details" else MOST_ITEMS
    if type(value) is not list or (name not in _LONG_FIELDS and len(value) > most):
        raise ValueError(name)
    return tuple([check(item, depth) for item in value])


def _record(record: Any, data: object, depth: int) -> Any:
    if record is Note:
        depth += 1
    if not isinstance(data, dict) or depth > DEEPEST_NOTE:
        raise ValueError(record.__name__)
    checks = _checks(record)
    made = record(**{name: checks[name](data[name], depth) for name in data})
    if record is Note and made.kind is Running.MISSING_PACKAGE and not made.details:
        raise ValueError("no package")
    return made


def build(record: type[Record], data: object) -> Record:
    """Make a record from parsed JSON.

    Raises ValueError, and nothing else, when the data does not fit.
    """
    try:
        made: Record = _record(record, data, 0)
    except (KeyError, TypeError) as error:
        raise ValueError(record.__name__) from error
    return made
