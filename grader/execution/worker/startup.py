"""Make a new interpreter ready for students' code, whichever way it was launched."""

import importlib
import json
import os
import sys
import types
from typing import Any

from grader.execution.worker.thirdparty import ThirdParty

# What beginners import most. Loading these here saves loading them for each submission.
_COMMON = (
    "__future__",
    "collections",
    "copy",
    "dataclasses",
    "itertools",
    "math",
    "string",
    "typing",
)
_hidden: list[types.ModuleType] = []
"""Keeps alive the modules that were taken out of `sys.modules`."""


def prepare(argument: str) -> dict[str, Any]:
    """Returns the settings that `argument` holds."""
    settings: dict[str, Any] = json.loads(argument)
    for name in _COMMON:
        importlib.import_module(name)
    sys.meta_path.append(ThirdParty(settings["modules"], settings["readable"]))
    sys.dont_write_bytecode = True
    # A student's `import grader` or `doctest.testmod()` must not find our modules.
    ours = [name for name in list(sys.modules) if name.split(".")[0] == "grader"]
    _hidden.extend(sys.modules.pop(name) for name in (*ours, "__main__"))
    sys.modules["__main__"] = types.ModuleType("__main__")
    os.environ.clear()
    return settings


def close_standard_streams() -> None:
    nothing = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nothing, descriptor)
    os.close(nothing)
