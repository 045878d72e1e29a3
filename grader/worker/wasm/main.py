"""The guest's entry. Importing this, while the guest is built, makes the state it starts from."""

import errno
import gc
import importlib
import json
import os
import re
import sys
import time
from collections.abc import Callable
from typing import Any

from grader.worker import child, startup
from grader.worker.pytest_host import running
from grader.worker.refusals import Refusals
from grader.worker.runtime import exceptions
from grader.worker.wasm import library, positions
from grader.worker.wasm.lacks import Lacks

# Any other module is compiled when it is first imported, at the student's expense.
_PRELOADED = """
    abc argparse array bisect calendar cmath collections.abc copy csv dataclasses datetime decimal
    doctest encodings.ascii encodings.cp1252 encodings.latin_1 encodings.utf_8_sig encodings.utf_16
    enum fileinput fractions functools getpass heapq itertools logging math numbers operator
    pathlib pdb pickle pprint queue statistics string struct textwrap timeit traceback typing
    unicodedata unittest zoneinfo _strptime asyncio unittest.mock runpy importlib.metadata
    tempfile uuid glob shlex platform difflib unittest.async_case encodings.unicode_escape
"""
_PYTEST = f"{__file__.partition('/grader/')[0]}/site-packages"
"""Where the build lays pytest and the packages that it needs, if this guest is for test files."""
_NO_SHELL = 127 << 8
_host: Any = importlib.import_module("wit_world")


def _write(data: bytes) -> int:
    _host.reply(data.decode())
    return len(data)


def _use_the_hosts_clock() -> None:
    real_sleep, cpu_seconds = time.sleep, _host.cpu_seconds

    def sleep(seconds: float) -> None:
        if seconds > 0:
            _host.sleep(float(seconds))
        elif seconds != 0:
            real_sleep(seconds)  # It raises Python's own error.

    for clock in ("process_time", "thread_time"):
        setattr(time, clock, lambda *_: cpu_seconds())
        setattr(time, f"{clock}_ns", lambda *_: int(cpu_seconds() * 1e9))
    vars(time)["sleep"] = sleep


def _refused(event: str) -> Callable[..., None]:
    def refuse(*arguments: object) -> None:
        sys.audit(event, *arguments)
        raise PermissionError(errno.EPERM, os.strerror(errno.EPERM))

    return refuse


def _system(command: str) -> int:
    """Stand in for `os.system`, which finds no shell.

    A program that clears the screen in this way runs on, as it does on Linux.
    """
    sys.audit("os.system", command)
    return _NO_SHELL


def _resemble_linux() -> None:
    for name in ("fork", "kill", "killpg", "link", "symlink"):
        setattr(os, name, _refused(f"os.{name}"))
    positions.mend()
    vars(os)["system"] = _system
    vars(sys)["maxsize"] = 2**63 - 1  # Programs use it as infinity.
    sys.modules["zoneinfo"].reset_tzpath(["/usr/share/zoneinfo"])
    vars(exceptions)["_STANDARD_PATH"] = re.compile(f"{library.FOLDER}/")


class WitWorld:
    """What the guest exports, under the name that componentize-py looks for."""

    def run(self, settings: str, request: str) -> None:
        sys.path[:] = [library.FOLDER]
        # A student's own module may have one of these names.
        _hidden.extend(sys.modules.pop(name, None) for name in ("app", "wit_world"))
        for name, text in json.loads(settings)["sources"].items():
            _library.add(library.PACKAGES, f"{name}.py", text.encode())
        given = startup.prepare(settings)
        _lacks.standard, _lacks.is_on_windows = given["standard"], given["is_on_windows"]
        readable = [library.FOLDER, *given["readable"]]
        child.run(request.encode(), given["folder"], _write, lambda: Refusals(readable))


_hidden: list[object] = []
_library, _lacks = library.Library(library.FOLDER, library.FOLDER), Lacks(_host.reply)
sys.path_hooks.insert(0, _library.for_folder)
sys.path_importer_cache.clear()
_lacks.watch()
for _name in _PRELOADED.split():
    importlib.import_module(_name)
child.warm_up()
_use_the_hosts_clock()
_resemble_linux()
if os.path.isdir(_PYTEST):
    sys.meta_path.append(library.Library(_PYTEST, library.PACKAGES))
    running.warm_up()
gc.collect()
gc.freeze()
