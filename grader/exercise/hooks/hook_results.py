"""Check what each hook returns, and copy it as plain data, out of the hook's reach."""

import pickle
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import Any, TypeVar

from grader.protocol import arrays, values
from grader.protocol.steps import Arguments

T = TypeVar("T")
MOST_CANDIDATES = 10_000
"""How many of a `shrink` hook's offers are read, since it may never stop."""
PLAIN_DATA = "numbers, text, None, lists, tuples, sets or dicts"


class WrongResult(Exception):
    def __init__(self, result: object, wanted: str) -> None:
        got = "None" if result is None else f"a value of type {type(result).__name__}"
        super().__init__(f"it gave {got}, where it must give {wanted}")


def copied(value: T) -> T:
    """Make a deep copy, several times as fast as `deepcopy`. Only our own bytes are unpickled."""
    copy: T = pickle.loads(pickle.dumps(value))
    return copy


def plain(value: Any, wanted: str = f"only {PLAIN_DATA}") -> Any:
    """Give the value, with NumPy's and pandas' objects as records like those that a `call` writes.

    Raises `WrongResult` unless it is plain data all the way down, or `values.TooBig`.
    """
    ((decoded,),) = values.decode(values.encode([[value]]))  # As deep as it lies in a step.
    if any(isinstance(leaf, values.Opaque) for leaf in values.flatten(decoded)):
        raise WrongResult(value, wanted)
    return decoded if any(map(arrays.is_real, values.flatten(value))) else value


def _argument(result: object) -> object:
    try:
        return plain(result)
    except values.TooBig:
        return result  # That is the fault of what was typed, and is reported where it was typed.


def _items(result: object, wanted: str) -> Iterable[Any]:
    if not isinstance(result, Iterable) or isinstance(result, str | bytes | Mapping):
        raise WrongResult(result, wanted)
    return result


def _arguments(result: object) -> Arguments:
    arguments = _items(result, "a tuple of arguments")
    try:
        return copied(tuple(plain(each, f"arguments made of {PLAIN_DATA}") for each in arguments))
    except values.TooBig:
        raise WrongResult(result, "smaller or less deeply nested arguments") from None


def _candidates(result: object) -> list[Arguments]:
    offers = _items(result, "tuples of arguments")
    return [_arguments(each) for each in islice(offers, MOST_CANDIDATES)]


def _probes(result: object) -> tuple[list[Arguments], list[Arguments]]:
    if result is None:
        return [], []
    if not isinstance(result, tuple | list) or len(result) != 2:
        raise WrongResult(result, "a pair of lists, the signs and the controls, or None")
    return _candidates(result[0]), _candidates(result[1])


def _by_name(result: object, wanted: str, each: Callable[[Any], T]) -> dict[str, T]:
    if not isinstance(result, Mapping) or not all(isinstance(name, str) for name in result):
        raise WrongResult(result, wanted)
    return {name: each(value) for name, value in result.items()}


def _text(result: object) -> str:
    if not isinstance(result, str):
        raise WrongResult(result, "text")
    return result.encode().decode()  # Half of a surrogate pair could not be written to a page.


def _sort_key(result: Any) -> object:
    try:
        bool(result < result)
    except (TypeError, ValueError):
        raise WrongResult(result, "something that can be sorted, such as a number") from None
    return result


def _yes_or_no(result: object) -> bool:
    if type(result).__name__ not in ("bool", "bool_"):  # NumPy has booleans of its own.
        raise WrongResult(result, "True or False")
    return bool(result)


CHECKS: dict[str, Callable[[Any], Any]] = {
    "parse": _argument,
    "generate": _arguments,
    "orientations": lambda result: _by_name(result, "a dict from names to arguments", _arguments),
    "shrink": _candidates,
    "size": _sort_key,
    "spell": _text,
    "draw_text": _text,
    "draw_html": _text,
    "diagnose": lambda result: _by_name(result, "a dict from mistake ids to booleans", bool),
    "probes": _probes,
    "accept": _yes_or_no,
    "valid": bool,
    "trace": lambda result: None,
}
