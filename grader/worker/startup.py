"""Make a new interpreter ready for students' code, whichever way it was launched."""

import contextlib
import importlib
import json
import os
import sys
import types
from collections.abc import Callable
from typing import Any

from grader.worker.pytest_host import running
from grader.worker.thirdparty import ThirdParty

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
# These take longer to load than most submissions take to run, and much of the memory limit.
_LARGE = ("numpy", "numpy.random", "pandas")
# C libraries still see these. SciPy has a BLAS of its own, and Windows' sockets, which `asyncio`
# and so `unittest.mock` start on import, are not found without the second.
_FOR_LIBRARIES = ("OPENBLAS_NUM_THREADS", "SYSTEMROOT")
_hidden: list[types.ModuleType] = []
"""Keeps alive the modules that were taken out of `sys.modules`."""
free_bytes = 0
"""The address space that pytest and the large packages took, which is not charged."""


def prepare(argument: str) -> dict[str, Any]:
    """Load what students' code may need, hide our modules, and return the settings."""
    settings: dict[str, Any] = json.loads(argument)
    for name in _COMMON:
        importlib.import_module(name)
    sys.meta_path.append(ThirdParty(settings["modules"], settings["readable"]))
    sys.dont_write_bytecode = True
    if large := [name for name in _LARGE if name.partition(".")[0] in settings["modules"]]:
        _for_free(_load_large, large)
    if "pytest" in settings["modules"]:
        _for_free(running.warm_up)
    # A student's `import grader` or `doctest.testmod()` must not find our modules.
    ours = [name for name in list(sys.modules) if name.split(".")[0] == "grader"]
    _hidden.extend(sys.modules.pop(name) for name in (*ours, "__main__"))
    sys.modules["__main__"] = types.ModuleType("__main__")
    kept = {name: os.environ[name] for name in _FOR_LIBRARIES if name in os.environ}
    os.environ.clear()
    for name, value in kept.items():
        os.putenv(name, value)
    return settings


def _address_space() -> int:
    """This process's address space in bytes, or 0 where the system does not say."""
    try:
        with open("/proc/self/statm", "rb") as sizes:
            return int(sizes.read().split()[0]) * os.sysconf("SC_PAGE_SIZE")
    except (OSError, AttributeError):  # Wine has the file, and no `sysconf`.
        return 0


def _for_free(load: Callable[..., None], *arguments: object) -> None:
    """Load something whose memory is not charged. The reference's run will report any failure."""
    global free_bytes
    before = _address_space()
    with contextlib.suppress(Exception):
        load(*arguments)
    free_bytes += _address_space() - before


def _load_large(names: list[str]) -> None:
    for name in names:
        with contextlib.suppress(Exception):
            importlib.import_module(name)
    # BLAS reserves its buffer at the first large product, and exits if there is no room.
    square = sys.modules["numpy"].ones((200, 200))
    square @ square


def close_standard_streams() -> None:
    nothing = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nothing, descriptor)
    os.close(nothing)
