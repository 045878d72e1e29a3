"""Write a live value as text: bounded, the same in every run, and without the student's methods."""

from collections import deque
from collections.abc import Iterable
from itertools import islice
from types import FunctionType, ModuleType
from typing import Any

CUT = "…"
_MOST_ITEMS = 150
_DEEPEST = 4
_LONGEST_STRING = 200
_LONGEST_INT_BITS = 300
_BRACKETS: dict[Any, tuple[str, str]] = {
    list: ("[", "]"),
    tuple: ("(", ")"),
    deque: ("deque([", "])"),
    set: ("{", "}"),
    frozenset: ("frozenset({", "})"),
}


def show(value: object) -> str:
    """Write a value in short. `CUT` marks each place where something was left out."""
    try:
        return _Writer().write(value, 0)
    except Exception:
        return CUT


class _Writer:
    """Writes one value without running any of the student's code.

    A subclass is read through its built-in base, whose methods the student cannot replace.
    """

    def __init__(self) -> None:
        self._room = _MOST_ITEMS

    def write(self, value: Any, depth: int) -> str:
        self._room -= 1
        kind = type(value)
        if value is None or kind in (bool, range, complex):
            return repr(value)
        if issubclass(kind, int):
            return int.__repr__(value) if int.bit_length(value) < _LONGEST_INT_BITS else CUT
        if issubclass(kind, float):
            return float.__repr__(value)
        base: Any
        for base in (str, bytes):
            if issubclass(kind, base):
                start = repr(base.__getitem__(value, slice(_LONGEST_STRING)))
                return start + CUT if base.__len__(value) > _LONGEST_STRING else start
        if depth >= _DEEPEST:
            return CUT
        if issubclass(kind, dict):
            pairs = (
                f"{self.write(key, depth + 1)}: {self.write(item, depth + 1)}"
                for key, item in dict.items(value)
            )
            return "{" + self._joined(pairs, dict.__len__(value)) + "}"
        for base in _BRACKETS:
            if issubclass(kind, base):
                return self._collection(base, value, depth + 1)
        return self._object(value, depth + 1)

    def _joined(self, parts: Iterable[str], count: int) -> str:
        written = []
        for part in parts:
            written.append(part)
            if self._room <= 0:
                break
        return ", ".join(written if len(written) == count else [*written, CUT])

    def _collection(self, base: Any, value: Any, depth: int) -> str:
        count = base.__len__(value)
        parts = (self.write(item, depth) for item in base.__iter__(value))
        if base not in (set, frozenset):
            inside = self._joined(parts, count) + ("," if base is tuple and count == 1 else "")
        elif not count:
            return f"{base.__name__}()"
        else:
            # A set's order may follow addresses, so it is shown whole and sorted, or not at all.
            room = max(self._room, 0)
            inside = ", ".join(sorted(islice(parts, room), key=lambda text: (len(text), text)))
            if self._room <= 0:
                inside = CUT
        opening, closing = _BRACKETS[base]
        return opening + inside + closing

    def _object(self, value: Any, depth: int) -> str:
        kind = type(value)
        if kind in (FunctionType, ModuleType, type):
            return f"<{kind.__name__} {value.__name__}>"
        try:
            attributes = object.__getattribute__(value, "__dict__")
        except AttributeError:
            attributes = {}
        # Where the attributes are a library's workings, they say nothing.
        if not attributes or kind.__module__.partition(".")[0] in ("pandas", "numpy", "threading"):
            return f"<{kind.__name__} {CUT}>"
        parts = (f"{name}={self.write(item, depth)}" for name, item in attributes.items())
        return f"<{kind.__name__} {self._joined(parts, len(attributes))}>"
