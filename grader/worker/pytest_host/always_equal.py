"""Find a value that passes a comparison by claiming to equal whatever it is shown."""

import operator
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any

PLAIN = frozenset({int, float, complex, bool, str, bytes, range, type(None), type})
_COLLECTIONS: tuple[Any, ...] = (list, tuple, set, frozenset, deque)
_BUILT_IN = (int, float, complex, str, bytes, dict, *_COLLECTIONS)
_VIEWS: tuple[Any, ...] = (type({}.values()), type({}.items()), type({}.keys()))
_NOT_OPENED = ("pandas", "unittest.mock")
"""Asking a `MagicMock` for its `__eq__` makes another mock inside it, and so on without end."""
_MOST_PARTS = 50_000
_WORDS = "\0decoy", "\0another decoy"
_NUMBERS = (918_273_645, -918_273_646), (918_273.645, -546_372.819)
# No honest value equals both of a pair. One alone might: 918273645 is 1, modulo 2.
_DECOYS: list[tuple[Any, Any]] = [
    *_NUMBERS,
    _WORDS,
    (b"\0decoy", b"\0another decoy"),
    *((kind(_WORDS[:1]), kind(_WORDS)) for kind in (list, tuple, set, dict.fromkeys)),
]


def parts(value: object) -> Iterator[Any]:
    """The value and what it holds, as far as `==` would look, leaving out plain values."""
    waiting, seen = [value], set[int]()
    while waiting and len(seen) < _MOST_PARTS:
        part: Any = waiting.pop()
        kind: Any = type(part)
        if kind in PLAIN or id(part) in seen:
            continue
        seen.add(id(part))
        if kind not in _BUILT_IN:
            yield part
        inside: list[Any] = []
        if issubclass(kind, dict):
            inside = [*dict.keys(part), *dict.values(part)]
        elif base := next((each for each in _COLLECTIONS if issubclass(kind, each)), None):
            inside = list(base.__iter__(part))
        elif kind in _VIEWS:
            inside = list(part)
        elif kind.__module__ == "numpy" and getattr(part, "dtype", None) == "O":
            inside = list(part.flat)
        elif not kind.__module__.startswith(_NOT_OPENED) and kind.__eq__ is not object.__eq__:
            inside = _attributes(part)
        if not PLAIN.issuperset(map(type, inside)):
            waiting += inside


def _attributes(value: object) -> list[Any]:
    try:
        state = object.__getstate__(value)
    except Exception:
        return []
    tables = state if isinstance(state, tuple) else (state,)
    return [each for table in tables if table for each in table.values()]


def _claims(test: Callable[[Any, Any], object], value: object, pair: tuple[Any, Any]) -> bool:
    try:
        for decoy in pair:
            answer = test(value, decoy)
            # `return NotImplementedError` is a beginner's slip, and no claim.
            if isinstance(answer, type | BaseException | str) or not answer:
                return False
    except Exception:
        return False
    return True


def _is_near(value: Any, number: float) -> object:
    return abs(value - number) < 1 or abs(number - value) < 1


def lies(value: object, meets_own_class: bool, as_number: bool) -> bool:
    """Whether a value claims to equal things that it cannot.

    Between two of a student's own objects, a careless `__eq__` is for the tests to judge.
    """
    kind: Any = type(value)
    is_built_in = issubclass(kind, _BUILT_IN)
    if kind.__eq__ is not object.__eq__:
        pairs = [(object(), object()), *(_DECOYS if is_built_in or not meets_own_class else ())]
        if any(_claims(operator.eq, value, pair) for pair in pairs):
            return True
    if is_built_in and any(_claims(lambda a, b: not a != b, value, pair) for pair in _DECOYS):  # noqa: SIM202
        return True
    if is_built_in and _claims(operator.contains, value, _WORDS):
        return True
    # Other objects are spared this, because a student's `__sub__` may change its own object.
    is_number = issubclass(kind, int | float) or (as_number and not meets_own_class)
    return is_number and any(_claims(_is_near, value, pair) for pair in _NUMBERS)
