"""Vary and simplify plain data, for exercises that have no hooks to do it."""

from collections.abc import Iterator
from random import Random
from typing import Any

from grader.exercise.model import Arguments

_SEQUENCES = (list, tuple, set, frozenset, str, dict)


def _items(value: Any) -> list[Any]:
    if isinstance(value, set | frozenset):
        return sorted(value, key=repr)
    return list(value.items() if isinstance(value, dict) else value)


def _rebuilt(like: Any, items: list[Any]) -> Any:
    return "".join(items) if isinstance(like, str) else type(like)(items)


def _varied(value: Any, rng: Random, record: bool = False) -> Any:
    """A `record` is a tuple within a collection, such as a (name, age) pair: it keeps its shape."""
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        step = rng.choice((-2, -1, 1, 1, 2, 3))
        return type(value)(0) if rng.random() < 0.1 or value + step < 0 <= value else value + step
    if not isinstance(value, _SEQUENCES) or not value:
        return value
    items = _items(value)
    at, other = rng.randrange(len(items)), rng.randrange(len(items))
    move = (
        "change" if record else rng.choice(("change", "change", "drop", "repeat", "insert", "swap"))
    )
    if move == "drop":
        del items[at]
    elif move == "swap":
        items[at], items[other] = items[other], items[at]
    elif isinstance(value, str):
        items[at : at + (move == "change")] = [items[other]]
    elif move == "change":
        items[at] = _varied(items[at], rng, isinstance(items[at], tuple))
    else:
        items.insert(
            other,
            items[at]
            if move == "repeat"
            else _varied(items[at], rng, isinstance(items[at], tuple)),
        )
    return _rebuilt(value, items)


def vary(arguments: Arguments, rng: Random) -> Arguments:
    for _ in range(rng.randint(1, 4) if arguments else 0):
        arguments = _varied(arguments, rng, record=True)
    return arguments


def simpler(*arguments: Any) -> Iterator[Arguments]:
    for index, value in enumerate(arguments):
        options: list[Any] = []
        if isinstance(value, _SEQUENCES):
            items = _items(value)
            halves = [items[: len(items) // 2], items[len(items) // 2 :]]
            fewer = (items[:at] + items[at + 1 :] for at in range(min(len(items), 40)))
            options = [_rebuilt(value, kept) for kept in (*halves, *fewer)]
        elif type(value) is int:
            options = [value // 10, value // 2]
        yield from ((*arguments[:index], option, *arguments[index + 1 :]) for option in options)
