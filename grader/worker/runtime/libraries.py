"""Keep standard modules and NumPy from carrying state between cases, or stopping for a person."""

import random
import sys

from grader.worker import audit


def seed() -> None:
    """Start the random numbers again."""
    random.seed(0)
    if seed_numpy := getattr(sys.modules.get("numpy.random"), "seed", None):
        seed_numpy(0)


def reset() -> None:
    """Put `logging` and `decimal` back as they start. A student's own module may have the name."""
    if root := getattr(sys.modules.get("logging"), "root", None):
        root.handlers.clear()
        root.manager.loggerDict.clear()
        root.manager.disable = 0
        root.setLevel("WARNING")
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
