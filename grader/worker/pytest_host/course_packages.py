"""Let a test file import from the folders of its course, which a submission need not have."""

import builtins
import importlib
import re
from collections.abc import Mapping, Sequence
from importlib.machinery import ModuleSpec
from types import SimpleNamespace
from typing import Any


def import_by_name(
    name: str,
    globals: Any = None,
    locals: Any = None,
    fromlist: Sequence[str] = (),
    level: int = 0,
) -> object:
    """A test file's `__import__`. It reads `from ..bank import x` as `from bank import x`."""
    if level and not name:
        return SimpleNamespace(**{each: importlib.import_module(each) for each in fromlist})
    return builtins.__import__(name, globals, locals, fromlist, 0)


class CoursePackages:
    """The last finder. It makes up the `src` of `src.bank`, where nothing else has that name."""

    def __init__(self, student: str, texts: Mapping[str, str], made: set[str]) -> None:
        """`student` is the name of their module, and `texts` are the teacher's files."""
        self._student, self._texts, self._made = student, texts, made

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        before_it = r"(\.\w+)*(\.|[ \t]+import\b(.*|\s*\([^)]*)\b)"
        pattern = rf"(?<![\w.]){re.escape(name)}{before_it}{re.escape(self._student)}\b"
        pattern += rf"""|["']{re.escape(name)}\.["'{{%]"""  # As in `"src." + name`.
        if not any(re.search(pattern, text) for text in self._texts.values()):
            return None
        self._made.add(name)
        return ModuleSpec(name, None, is_package=True)
