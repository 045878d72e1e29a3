"""Decide whether two pieces of plain data are the same answer."""

import cmath
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from grader.exercise.model import Comparison

_NUMBERS = (int, float, complex)


def _key(value: Any, ignore_order: bool = False) -> object:
    """Equal only for the same answer: 2 and 2.0 are, but not 1 and True or a tuple and a list."""
    kind = type(value)
    if kind in _NUMBERS:
        return value if value == value else "nan"
    if kind is dict:
        return kind, frozenset((_key(k), _key(v)) for k, v in value.items())
    if kind in (set, frozenset):
        return set, frozenset(map(_key, value))
    if kind in (list, tuple):
        keys = map(_key, value)
        return kind, frozenset(Counter(keys).items()) if ignore_order else tuple(keys)
    return kind, value


def _paired(left: Iterable[Any], right: list[Any], match: Callable[[Any, Any], bool]) -> bool:
    """Can each item be given a partner of its own? Closeness is not transitive, so we search."""
    options = [[j for j, other in enumerate(right) if match(item, other)] for item in left]
    partner: dict[int, int] = {}

    def place(i: int, tried: set[int]) -> bool:
        for j in sorted(options[i], key=lambda j: j in partner):
            if j not in tried:
                tried.add(j)
                if j not in partner or place(partner[j], tried):
                    partner[j] = i
                    return True
        return False

    return all(place(i, set()) for i in range(len(options)))


def _close(expected: Any, actual: Any, tolerance: float, ignore_order: bool = False) -> bool:
    def close(one: Any, other: Any) -> bool:
        return _close(one, other, tolerance)

    if _key(expected) == _key(actual):
        return True
    kinds = {type(expected), type(actual)}
    if kinds <= set(_NUMBERS) and kinds != {int}:
        try:
            return cmath.isclose(expected, actual, rel_tol=tolerance, abs_tol=tolerance)
        except OverflowError:
            return False
    if kinds == {dict}:
        keyed = {_key(key): value for key, value in actual.items()}
        return len(expected) == len(actual) and all(
            _key(key) in keyed and close(value, keyed[_key(key)]) for key, value in expected.items()
        )
    if kinds not in ({list}, {tuple}) and not kinds <= {set, frozenset}:
        return False
    if len(expected) != len(actual):
        return False
    if ignore_order or kinds <= {set, frozenset}:
        return _paired(expected, list(actual), close)
    return all(map(close, expected, actual))


def same(expected: object, actual: object, how: Comparison) -> bool:
    """`ignore_order` applies to the outermost list or tuple only, so pairs inside stay pairs."""
    if (
        isinstance(expected, list | tuple)
        and isinstance(actual, list | tuple)
        and len(expected) != len(actual)
    ):
        return False
    if _key(expected, how.ignore_order) == _key(actual, how.ignore_order):
        return True
    return bool(how.tolerance) and _close(expected, actual, how.tolerance, how.ignore_order)


def output_lines(printed: str) -> list[str]:
    """Printed text as it is compared: without white space at the ends of lines, or at its end."""
    return [line.rstrip() for line in printed.rstrip().split("\n")]
