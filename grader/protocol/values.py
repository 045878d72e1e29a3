"""Python data as JSON text, with tags that keep tuples, sets and dicts apart from lists."""

import json
from dataclasses import dataclass
from typing import Any

from grader.protocol import arrays

MAX_DEPTH = 60
MAX_ITEMS = 2_000_000
_MOST_COLLISIONS = 2000
_EMPTY_DICT: dict[str, Any] = {"dict": []}
# How the names of NumPy's scalar types start. Its boolean is `bool_` in NumPy 1 and `bool` in 2.
_NUMPY_SCALARS: dict[tuple[str, ...], type] = {
    ("bool",): bool,
    ("int", "uint", "longlong", "ulonglong"): int,
    ("float", "longdouble"): float,
    ("complex", "clongdouble"): complex,
}


@dataclass(frozen=True)
class Opaque:
    """Stands for a value that is not plain data. All that is known is its type and truth."""

    type_name: str
    truthy: bool

    def __bool__(self) -> bool:
        return self.truthy


class TooBig(ValueError):
    """The value is too deep, holds itself, or has too many items."""


_dumps = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def encode(value: object) -> str:
    """Write a value as JSON text.

    Subclasses travel as their base type, so no method of a student's class goes along.
    """
    if value is True or value is False:
        return "true" if value else "false"
    room = MAX_ITEMS

    def tag(item: Any, depth: int) -> Any:
        nonlocal room
        room -= 1
        kind = type(item)
        if room < 0 or depth > MAX_DEPTH:
            raise TooBig
        if item is None or kind is bool or issubclass(kind, str | float):
            return item
        if issubclass(kind, int):
            return item if int.bit_length(item) < 1000 else {"int": hex(item)}
        if issubclass(kind, bytes):
            return {"bytes": bytes.hex(item)}
        if issubclass(kind, complex):
            return {"complex": [item.real, item.imag]}
        if issubclass(kind, dict):
            return {"dict": [[tag(k, depth + 1), tag(v, depth + 1)] for k, v in dict.items(item)]}
        for base in (list, tuple, set, frozenset):
            if issubclass(kind, base):
                parts = [tag(part, depth + 1) for part in item]
                if base in (set, frozenset):
                    parts.sort(key=_dumps)
                return parts if base is list else {base.__name__: parts}
        if kind.__module__ == "numpy":
            for prefix, plain in _NUMPY_SCALARS.items():
                if kind.__name__.startswith(prefix):
                    return tag(plain(item), depth)
        if isinstance(item, arrays.Record):
            return {type(item).__name__: [tag(part, depth + 1) for part in vars(item).values()]}
        if arrays.is_real(item):
            if item.size > room:
                raise TooBig
            return tag(arrays.from_real(item), depth)
        return {"object": [f"{kind.__module__}.{kind.__name__}", bool(item)]}

    return _dumps(tag(value, 0))


def _spread(keys: list[Any]) -> list[Any]:
    """Refuse keys chosen to collide, which would take quadratic time to put in a set."""
    spare = len(keys) - len({hash(key) for key in keys})
    if spare > _MOST_COLLISIONS:
        raise ValueError("colliding keys")
    return keys


def _untag(tagged: dict[str, Any]) -> object:
    if tagged == _EMPTY_DICT:  # Most calls have no keywords, so this one has to be quick.
        return {}
    match list(tagged.items()):
        case [("tuple", list(items))]:
            return tuple(items)
        case [("set", list(items))]:
            return set(_spread(items))
        case [("frozenset", list(items))]:
            return frozenset(_spread(items))
        case [("dict", list(pairs))]:
            _spread([key for key, _ in pairs])
            return dict(pairs)
        case [("int", str(digits))]:
            return int(digits, 16)
        case [("bytes", str(digits))]:
            return bytes.fromhex(digits)
        case [("complex", [float(real), float(imaginary)])]:
            return complex(real, imaginary)
        case [("object", [str(name), bool(truthy)])]:
            return Opaque(name, truthy)
        case [(kind, list(fields))]:
            return arrays.from_fields(kind, fields)
    raise ValueError("unknown tag")


def _untag_real(tagged: dict[str, Any]) -> object:
    value = _untag(tagged)
    return value.real() if isinstance(value, arrays.Record) else value


def _untag_plain(tagged: dict[str, Any]) -> object:
    value = _untag(tagged)
    return value.plain() if isinstance(value, arrays.Record) else value


_loads = json.JSONDecoder(object_hook=_untag).decode
decode_real = json.JSONDecoder(object_hook=_untag_real).decode
"""For the worker's inputs: arrays and frames are NumPy's and pandas' own."""
decode_plain = json.JSONDecoder(object_hook=_untag_plain).decode
"""For hooks, from text that `decode` accepts: arrays and frames are lists and dicts."""


def decode(text: str) -> Any:
    """A fresh copy of the value. Raises ValueError, and nothing else, on malformed text."""
    try:
        return _loads(text)
    except (TypeError, RecursionError) as error:
        raise ValueError("malformed value") from error


def flatten(value: object) -> list[object]:
    """The leaves of a decoded value. Raises TooBig on one deeper than `encode` would write."""
    leaves, level = [], [value]
    for _ in range(MAX_DEPTH + 2):
        below: list[object] = []
        for item in level:
            if isinstance(item, dict):
                below += [*item, *item.values()]
            elif isinstance(item, list | tuple | set | frozenset):
                below += item
            elif isinstance(item, arrays.Record):
                below += vars(item).values()
            else:
                leaves.append(item)
        if not below:
            return leaves
        level = below
    raise TooBig


def show(value: object) -> str:
    """Like `repr`, but the same in every process: sets are sorted and objects have no address."""
    match value:
        case Opaque():
            return f"<{value.type_name.rpartition('.')[2]} object>"
        case arrays.Array() | arrays.Series() | arrays.DataFrame():
            return value.show(show)
        case list():
            return f"[{', '.join(map(show, value))}]"
        case tuple():
            return f"({', '.join(map(show, value))}{',' if len(value) == 1 else ''})"
        case dict():
            return "{" + ", ".join(f"{show(k)}: {show(v)}" for k, v in value.items()) + "}"
        case set() | frozenset() if value:
            items = "{" + ", ".join(sorted(map(show, value))) + "}"
            return items if isinstance(value, set) else f"frozenset({items})"
        case int() if value.bit_length() > 14_000:  # Python refuses to print 4,300 digits.
            return hex(value)
    return repr(value)
