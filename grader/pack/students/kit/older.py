"""What the grader's modules need in order to run on Python 3.9 and 3.10.

In a kit this file is `grader/__init__.py`, so it runs first in every process, and it must be
valid Python 3.9 as it stands. `lowering.py` writes the calls to its functions.
"""

import ast
import collections.abc
import contextlib
import enum
import itertools
import os
import sys
import typing
from typing import Any

_MATCH_NODES = "Value", "Singleton", "Sequence", "Mapping", "Class", "Star", "As", "Or", ""
_SELF_MATCHING = bool, bytearray, bytes, dict, float, frozenset, int, list, set, str, tuple
# Our own references, since a lowered function may have a variable of the same name.
length, has, is_instance, to_list = len, hasattr, isinstance, list


def either(left: Any, right: Any) -> Any:
    """`left | right`, which for types is a union."""
    try:
        return left | right
    except TypeError:
        return typing.Union[left, right]  # noqa: UP007


def classes(kind: Any) -> Any:
    """A union as `isinstance` takes it."""
    return kind.__args__ if getattr(kind, "__origin__", None) is typing.Union else kind


def is_sequence(value: object) -> bool:
    is_text = isinstance(value, (str, bytes, bytearray))
    return isinstance(value, collections.abc.Sequence) and not is_text


def positional(value: object, kind: Any, index: int) -> object:
    """What a class pattern's argument at this position is matched against."""
    if kind in _SELF_MATCHING:
        return value
    return getattr(value, list(getattr(kind, "_fields", None) or kind.__dataclass_fields__)[index])


def bisect_by_key(bisect: Any, items: Any, wanted: object, key: Any) -> Any:
    class Keys:
        def __getitem__(self, index: int) -> object:
            return key(items[index])

    return bisect(Keys(), wanted, 0, len(items))


class NotShipped:
    """Stands for a part of the grader that a shipped module imports, but never calls in a kit."""

    def __getattr__(self, name: str) -> "NotShipped":
        return self


class _StrEnum(str, enum.Enum):  # noqa: UP042
    def __str__(self) -> str:
        return str(self.value)

    @staticmethod
    def _generate_next_value_(name: str, *_: Any) -> str:
        return name.lower()


def _pairwise(items: Any) -> Any:
    first, second = itertools.tee(items)
    return zip(first, itertools.islice(second, 1, None))  # noqa: B905


@contextlib.contextmanager
def _chdir(path: Any) -> Any:
    before = os.getcwd()
    os.chdir(path)
    try:
        yield
    finally:
        os.chdir(before)


def _standard_names() -> frozenset[str]:
    home = os.path.dirname(os.__file__)
    compiled = os.path.join(home, "lib-dynload"), os.path.join(sys.base_prefix, "DLLs")
    files = [name for f in (home, *compiled) if os.path.isdir(f) for name in os.listdir(f)]
    stems = {name.partition(".")[0] for name in files} - {"test", "__pycache__"}
    return frozenset(filter(str.isidentifier, stems)) | frozenset(sys.builtin_module_names)


def _supply(module: object, name: str, value: object) -> None:
    if not hasattr(module, name):
        setattr(module, name, value)


_supply(contextlib, "chdir", _chdir)
_supply(enum, "StrEnum", _StrEnum)
_supply(itertools, "pairwise", _pairwise)
for _name in ("TypeGuard", "Self"):
    _supply(typing, _name, Any)
for _name in ("TryStar", "match_case", *(f"Match{kind}" for kind in _MATCH_NODES)):
    _supply(ast, _name, type(_name, (ast.AST,), {}))
if not hasattr(sys, "stdlib_module_names"):
    _supply(sys, "stdlib_module_names", _standard_names())
