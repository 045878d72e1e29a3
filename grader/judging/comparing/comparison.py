"""Decide whether two pieces of plain data are the same answer."""

import cmath
import re
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from grader.exercise.model import Comparison
from grader.protocol import arrays

_NUMBERS = (int, float, complex)


def _key(value: Any, dict_order: bool, ignore_order: bool = False) -> object:
    """A key that is equal only for the same answer.

    2 and 2.0 are the same, but not 1 and True, nor a tuple and a list.
    """
    kind = type(value)
    if kind in _NUMBERS:
        return value if value == value else "nan"
    if kind is dict:
        items = ((_key(k, dict_order), _key(v, dict_order)) for k, v in value.items())
        return kind, tuple(items) if dict_order else frozenset(items)
    if kind in (set, frozenset):
        return set, frozenset(_key(item, dict_order) for item in value)
    if kind in (list, tuple):
        keys = (_key(item, dict_order) for item in value)
        return kind, frozenset(Counter(keys).items()) if ignore_order else tuple(keys)
    if isinstance(value, arrays.Record):
        outline, rows = value.compared()
        return kind, _key(outline, dict_order), _key(rows, dict_order, ignore_order)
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


def _close(expected: Any, actual: Any, how: Comparison, ignore_order: bool = False) -> bool:
    def close(one: Any, other: Any) -> bool:
        return _close(one, other, how)

    def key(value: Any) -> object:
        return _key(value, how.dict_order)

    if key(expected) == key(actual):
        return True
    kinds = {type(expected), type(actual)}
    if kinds <= set(_NUMBERS) and kinds != {int}:
        relative = max(how.tolerance, how.relative_tolerance)
        try:
            return cmath.isclose(expected, actual, rel_tol=relative, abs_tol=how.tolerance)
        except OverflowError:
            return False
    if len(kinds) == 1 and isinstance(expected, arrays.Record):
        (outline, rows), (other_outline, other_rows) = expected.compared(), actual.compared()
        return close(outline, other_outline) and _close(rows, other_rows, how, ignore_order)
    if kinds == {dict}:
        wanted, given = ({key(k): v for k, v in each.items()} for each in (expected, actual))
        if wanted.keys() != given.keys() or (how.dict_order and list(wanted) != list(given)):
            return False
        return all(close(wanted[k], given[k]) for k in wanted)
    if kinds not in ({list}, {tuple}) and not kinds <= {set, frozenset}:
        return False
    if len(expected) != len(actual):
        return False
    if ignore_order or kinds <= {set, frozenset}:
        return _paired(expected, list(actual), close)
    return all(map(close, expected, actual))


def same(expected: object, actual: object, how: Comparison) -> bool:
    """Whether two values are the same answer.

    `ignore_order` applies to the outermost list or tuple only, so pairs inside stay pairs.
    """
    if (
        isinstance(expected, list | tuple)
        and isinstance(actual, list | tuple)
        and len(expected) != len(actual)
    ):
        return False
    order = how.dict_order, how.ignore_order
    if _key(expected, *order) == _key(actual, *order):
        return True
    inexact = bool(how.tolerance or how.relative_tolerance)
    return inexact and _close(expected, actual, how, how.ignore_order)


def output_lines(printed: str, how: Comparison) -> list[str]:
    """Printed text as it is compared: without white space at the ends of lines, or at its end."""
    if how.ignore_case:
        printed = printed.casefold()
    lines = [line.rstrip() for line in printed.rstrip().split("\n")]
    if how.ignore_spacing:
        return [_without_spacing(line) for line in lines if line]
    return lines


def _without_spacing(line: str) -> str:
    """One space stays between two words or numbers, so that "1 2" is not "12"."""
    return " ".join(re.findall(r"\w+|\S", line))
