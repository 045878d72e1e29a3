"""Vary and simplify plain data, for exercises that have no hooks to do it."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import Any

from grader.exercise.inventing.shapes import SIZED, Shape, fields_of, parts

Named = dict[str, Any]
"""A call's arguments by name."""
Instead = Callable[[Any], list[Any]]

MOST_CHANGES = 4
MOST_CHANGES_WHILE_GROWING = 12
"""Enough for a list to grow well past the written ones. A number that did could take too long."""
TRIES_PER_CHANGE = 8
MOST_DROPS = 40
_BORROW = 0.2
"""How often a value gives way to another that was written at the same place."""
_ZERO = 0.1
_STEPS = (-2, -1, 1, 1, 2, 3)
_IN_STEP = 0.15
"""How often lists of one length grow or shrink together."""


def _rebuilt(like: Any, items: list[Any]) -> Any:
    return "".join(items) if isinstance(like, str) else type(like)(items)


def _varied_record(record: Any, shape: Shape, rng: Random) -> Any:
    fields = fields_of(record)
    if fields:
        key = rng.choice(list(fields))
        fields[key] = _varied(fields[key], shape.fields[key], rng)
    return fields if isinstance(record, dict) else type(record)(fields.values())


def _varied(value: Any, shape: Shape, rng: Random) -> Any:
    if shape.fields:
        return _varied_record(value, shape, rng)
    if rng.random() < _BORROW:
        return rng.choice(shape.written)
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        if isinstance(value, float) and 0 < abs(value) < 1:
            return round(value + rng.choice((-0.25, -0.1, 0.1, 0.25)), 6)
        return type(value)(0) if rng.random() < _ZERO else value + rng.choice(_STEPS)
    if not isinstance(value, SIZED) or not value:
        return value
    items = parts(value)
    at, other = rng.randrange(len(items)), rng.randrange(len(items))
    move = rng.choice(("change", "change", "drop", "repeat", "insert", "insert", "swap"))
    if move == "drop":
        del items[at]
    elif move == "swap":
        items[at], items[other] = items[other], items[at]
    elif move == "repeat":
        items.insert(other, items[at])
    else:
        if isinstance(value, str):
            new = rng.choice("".join(text for text in shape.written if isinstance(text, str)))
        else:
            assert shape.items is not None
            new = _varied(items[at], shape.items, rng)
        if move == "change":
            items[at] = new
        else:  # Beside the item that it comes from, a new one may keep a list sorted.
            items.insert(rng.choice((at, at + 1, other)), new)
    try:
        return _rebuilt(value, items)
    except (TypeError, ValueError):  # An item borrowed from a list may not go in a set or dict.
        return value


def _dropped(item: Any) -> list[Any]:
    return []


def _doubled(rng: Random, item: Any) -> list[Any]:
    return [item, item + rng.choice(_STEPS) if type(item) in (int, float) else item]


def _resized(value: Any, length: int, at: int, instead: Instead) -> Any:
    """Replace item `at` with `instead(item)` in every list of this length, rows included."""
    if not isinstance(value, list | tuple | str):
        return value
    items = [_resized(v, length, at, instead) if isinstance(v, list) else v for v in value]
    if len(items) == length:
        items[at : at + 1] = instead(items[at])
    return _rebuilt(value, items)


def _lengths(named: Named) -> list[int]:
    sequences = [value for value in named.values() if isinstance(value, list | tuple | str)]
    rows = [row for value in sequences for row in value if isinstance(row, list)]
    return sorted({len(each) for each in sequences + rows if each})


def _in_step(named: Named, length: int, at: int, instead: Instead) -> Named:
    return {name: _resized(value, length, at, instead) for name, value in named.items()}


def _item_count(named: Named) -> int:
    return sum(len(value) for value in named.values() if isinstance(value, SIZED))


def vary(named: Named, shape: Shape, rng: Random) -> Named:
    """Make a few small changes to the arguments, each of which keeps to the shape."""
    # Dropping an item seldom breaks a rule and adding one often does, so lists would dwindle.
    growing = _item_count(named) and rng.randrange(2)
    for _ in range(rng.randint(1, MOST_CHANGES_WHILE_GROWING if growing else MOST_CHANGES)):
        for _ in range(TRIES_PER_CHANGE):
            if rng.random() < _IN_STEP and (lengths := _lengths(named)):
                length = rng.choice(lengths)
                instead: Instead = partial(_doubled, rng) if rng.randrange(2) else _dropped
                changed = _in_step(named, length, rng.randrange(length), instead)
            else:
                changed = _varied_record(named, shape, rng)
            if growing and _item_count(changed) < _item_count(named):
                continue
            if shape.fits(changed):
                named = changed
                break
    return named


def simpler(named: Named) -> Iterator[Named]:
    for name, value in named.items():
        options: list[Any] = []
        if isinstance(value, SIZED):
            items = parts(value)
            halves = [items[: len(items) // 2], items[len(items) // 2 :]]
            fewer = (items[:at] + items[at + 1 :] for at in range(min(len(items), MOST_DROPS)))
            options = [_rebuilt(value, kept) for kept in (*halves, *fewer)]
        elif type(value) is int:
            options = [value // 10, value // 2]
        yield from (named | {name: option} for option in options)
    for length in _lengths(named):
        yield from (_in_step(named, length, at, _dropped) for at in range(min(length, MOST_DROPS)))
