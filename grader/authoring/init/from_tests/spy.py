"""Note what a test file asks for. `naming.py` runs this in the place of a student's file.

Each note is an empty file called `MODULE NAME.asked`, since tests may replace the streams.
"""

import inspect
import os
import sys
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any
from unittest.mock import MagicMock

_HOME = Path(__file__).absolute().parent
_PASSING_ON = ("importlib", "grader", __name__)
"""These import a module only because other code has asked for it."""
_names: list[str] = []


def _note(module: str, name: str) -> None:
    (_HOME / f"{module} {name}.asked").touch()


class Watched(ModuleType):
    """A module that notes which of the solution's names are taken from it, and gives mocks."""

    def __getattribute__(self, name: str) -> Any:
        own = super().__getattribute__("__dict__")
        if name == "__all__" and all(each.startswith("_") for each in own):
            return _names
        # A module that holds a mock only passes the name on, as an __init__.py may.
        if name in _names and not isinstance(own.get(name), MagicMock):
            _note(own["__name__"], name)
            return MagicMock()
        return super().__getattribute__(name)


class _Finder:
    """The last finder. It makes up each module that the course's own code cannot find."""

    def __init__(self, solution: str) -> None:
        self._solution = solution

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        scopes = (each.frame.f_globals for each in inspect.stack(0))
        asking = next(s for s in scopes if not s.get("__name__", "").startswith(_PASSING_ON))
        is_courses = Path(asking.get("__file__") or os.sep).absolute().is_relative_to(_HOME)
        if not is_courses or name.endswith("__"):
            return None
        _note(name, "")
        # Tests may try the solution's own name first, and then the students'.
        if name.rpartition(".")[2] == self._solution:
            return None
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> Watched:
        return Watched(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        pass


def _on_event(event: str, arguments: tuple[Any, ...]) -> None:
    """Note each file of code that is read or run by its path, but is not there."""
    if event == "grader.command" or (event == "open" and arguments[1] in ("r", "rb")):
        for word in map(str, arguments):
            if word.endswith(".py") and not os.path.exists(word):
                _note(Path(word).stem, "")
                _note(Path(word).stem, "__file__")


def watch(name: str) -> None:
    """Watch one of the course's modules. One with no function may be a program's starter."""
    module = sys.modules[name]
    if not hasattr(module, "__path__") and not any(map(callable, vars(module).values())):
        _note(name, "__name__")
    module.__class__ = Watched


def start(solution: str, names: list[str]) -> None:
    _names[:] = names
    sys.meta_path.append(_Finder(solution))
    sys.addaudithook(_on_event)
