"""Keep standard modules and NumPy from carrying state between cases, or stopping for a person."""

import contextlib
import importlib
import random
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from grader.worker import audit

_WARNING = 30
"""The level at which logging starts."""
resource: Any = None
"""The standard module, on the platforms that have it."""
with contextlib.suppress(ImportError):
    resource = importlib.import_module("resource")


class Seeder:
    """Starts the random numbers again for each case, once any code has imported `random`.

    Seeding takes as long as a small case does, so this learns of that import by being its finder.
    """

    def __init__(self) -> None:
        self._is_used = True

    def install(self) -> None:
        """Become the finder of `random`.

        Call this once a student's own `random.py` has had the chance to take the name.
        """
        has_packages = "numpy" in sys.modules or "pytest" in sys.modules
        if sys.modules.get("random") is random and not has_packages:
            self._is_used = False
            del sys.modules["random"]
            sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name == "random" else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return random

    def exec_module(self, module: ModuleType) -> None:
        self._is_used = True
        self.seed()

    @property
    def has_state(self) -> bool:
        """Whether a library is in use whose state only a new load would start afresh."""
        return self._is_used or "logging" in sys.modules or "decimal" in sys.modules

    def seed(self) -> None:
        if self._is_used:
            random.seed(0)
            if seed_numpy := getattr(sys.modules.get("numpy.random"), "seed", None):
                seed_numpy(0)


def reset() -> None:
    """Put `logging` and `decimal` back as they start. A student's own module may have the name."""
    if root := getattr(sys.modules.get("logging"), "root", None):
        root.handlers.clear()
        root.manager.loggerDict.clear()
        root.manager.disable = 0
        root.level = _WARNING
        root._cache.clear()
    if default := getattr(decimal := sys.modules.get("decimal"), "DefaultContext", None):
        vars(decimal)["setcontext"](default.copy())


def _do_nothing(*_: object, **__: object) -> None:
    pass


def disable_debuggers() -> None:
    """Make a forgotten `breakpoint()` or `pdb.set_trace()` do nothing."""

    def disable_pdb(*_: object) -> None:
        pdb = sys.modules["pdb"]
        pdb.Pdb.set_trace = _do_nothing
        pdb.set_trace.__code__ = _do_nothing.__code__  # This reaches every name for it.

    sys.breakpointhook = _do_nothing
    audit.listen(["pdb.Pdb"], disable_pdb)  # pdb is too slow to import before it is wanted.
