"""Tell when a case has left the modules just as they were loaded, so that they can be used again.

That saves more than the load: Python tunes code to the very functions and globals that it has met.
Whatever cannot be seen into counts as changed.
"""

import ast
import contextlib
import functools
import gc
import operator
import re
import sys
import types
from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from itertools import chain
from typing import Any

from grader.worker.runtime.modules import Modules
from grader.worker.runtime.snapshot import MOST_ITEMS, UNCHANGING, is_shared

_NEVER_CHANGE = UNCHANGING | {re.Pattern, types.GenericAlias}
# The garbage collector sees all the state that these have, so it is what they refer to.
_SEEN_THROUGH = {
    *(object, int, str, tuple, frozenset, list, set, deque, dict, defaultdict, Counter),
    *(property, classmethod, staticmethod, functools.partial, type(functools.cache(len))),
    *(types.CellType, types.MethodType, types.BuiltinFunctionType, types.MappingProxyType),
    *(types.GetSetDescriptorType, types.MemberDescriptorType),
}
_SEEN_THROUGH_MODULES = ("dataclasses", "__future__")
_BETWEEN = [object()]
"""Stands between two objects' parts, so that a part which moves from one to the next is noticed."""


class _Opaque(Exception):
    """The modules hold something whose state cannot be seen, or too much to look through."""


def _sets_attribute(statement: ast.stmt) -> bool:
    """Whether it may set something in a library, as `sys.seen = set()` does."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return False
    targets = (n for n in ast.walk(statement) if isinstance(getattr(n, "ctx", None), ast.Store))
    return any(isinstance(part, ast.Attribute) for node in targets for part in ast.walk(node))


class LoadedState:
    """Every object that the modules can reach, with what each one held just after the load."""

    def __init__(self, modules: Modules) -> None:
        self._names = {module.__name__ for module in modules.loaded}
        self._holders: list[object] = [modules.loaded]
        self._views: list[Iterable[object]] = []
        self._recursion_limit = sys.getrecursionlimit()
        self._first: list[object] = []
        top_levels = map(modules.sources.nodes, modules.by_file())
        if not any(map(_sets_attribute, chain.from_iterable(top_levels))):
            with contextlib.suppress(Exception):  # A student's metaclass may raise anything.
                self._walk([vars(module) for module in modules.loaded])
                self._first = self._parts()

    def is_unchanged(self) -> bool:
        parts = self._parts()
        return (
            len(parts) == len(self._first)
            and all(map(operator.is_, parts, self._first))
            and sys.getrecursionlimit() == self._recursion_limit
        )

    def _parts(self) -> list[object]:
        streams = sys.stdin, sys.stdout, sys.stderr
        return [*streams, *gc.get_referents(*self._holders), *chain.from_iterable(self._views)]

    def _walk(self, waiting: list[Any]) -> None:
        seen = {id(__builtins__)}
        for item in waiting:
            if len(waiting) > MOST_ITEMS:
                raise _Opaque
            if type(item) not in _NEVER_CHANGE and id(item) not in seen:
                seen.add(id(item))
                waiting += self._watch(item)

    def _watch(self, item: Any) -> list[object]:
        """Start watching one object, and return those that it leads to."""
        kind = type(item)
        is_class = issubclass(kind, type)
        if is_shared(kind) or (is_class and item.__module__ not in self._names):
            return []
        if kind is types.FunctionType:
            parts = [vars(item), item.__closure__, item.__defaults__, item.__kwdefaults__]
            if item.__globals__.get("__spec__") is None:  # It is not a library's.
                parts.append(item.__globals__)
        elif is_class or all(map(self._is_seen_through, kind.__mro__)):
            parts = []
            if kind.__dictoffset__ and not is_class:
                parts.append(object.__getattribute__(item, "__dict__"))
            parts += gc.get_referents(item)
        else:
            raise _Opaque
        if issubclass(kind, dict):  # The collector passes over keys that are strings.
            self._views += [dict.keys(item), dict.values(item), _BETWEEN]
        if kind not in (dict, tuple, frozenset):
            self._holders += [item, _BETWEEN]
        return parts

    def _is_seen_through(self, kind: type) -> bool:
        return kind in _SEEN_THROUGH or kind.__module__ in (*self._names, *_SEEN_THROUGH_MODULES)
