"""Undo the settings that code commonly leaves behind in standard modules and NumPy."""

import random
import sys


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
