"""Stand in for what a submission lacks, so that only the tests which use it fail."""

import builtins
from collections.abc import Iterable
from typing import Any, NoReturn

_OPERATORS = """
    abs add and bool contains delitem enter eq exit float floordiv ge getitem gt index int
    instancecheck iter le len lt mod mul ne neg next or pow radd rmul ror rsub rtruediv setitem
    str sub subclasscheck truediv
"""
_OFTEN_PATCHED = ("input", "open", "print")


class Absent(Exception):
    """Raised where a stand-in is used. Catching it does not save the test."""


class Uses:
    def __init__(self) -> None:
        self.collecting = True
        """The test file's top level is running, which is no test's own doing."""
        self.first: object = None
        """Why the first stand-in that the test used is one: a note or an exception."""

    def fail(self, why: object) -> NoReturn:
        if self.first is None and not self.collecting:
            self.first = why
        raise Absent(why)


class StandIn:
    """Takes the place of a name that the submission lacks.

    While tests are collected, calling it or taking an attribute gives another stand-in.
    """

    def __init__(self, name: str, why: object, uses: Uses) -> None:
        self._stands_for = name, why, uses

    def __getattr__(self, attribute: str) -> Any:
        name, why, uses = self._stands_for
        if attribute == "__name__" and name:  # pytest makes a parameter's id from it.
            return name
        if attribute.startswith(("_", "pytest")):  # pytest looks for its marks on everything.
            raise AttributeError(attribute)
        return StandIn(attribute, why, uses) if uses.collecting else use(self)

    def __call__(self, *_: object, **__: object) -> "StandIn":
        _name, why, uses = self._stands_for
        return StandIn("", why, uses) if uses.collecting else use(self)


def use(stand_in: StandIn, *_: object) -> NoReturn:
    _name, why, uses = stand_in._stands_for
    uses.fail(why)


def use_any(values: Iterable[object]) -> None:
    for value in values:
        if type(value) is StandIn:
            use(value)


for _operator in _OPERATORS.split():
    setattr(StandIn, f"__{_operator}__", use)


class Builtins(dict[str, Any]):
    """A test file's `__builtins__`, which notices a missing name even if it is only mentioned."""

    def __init__(self) -> None:
        super().__init__(vars(builtins))
        self._absent: dict[str, StandIn] = {}
        for name in _OFTEN_PATCHED:
            del self[name]

    def take_stand_ins(self, namespace: dict[str, Any]) -> None:
        for name, value in list(namespace.items()):
            if type(value) is StandIn:
                self._absent[name] = namespace.pop(name)
                self.pop(name, None)

    def __missing__(self, name: str) -> Any:
        if name in self._absent:
            use(self._absent[name])
        return vars(builtins)[name]
