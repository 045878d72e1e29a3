"""The guest's entry. Importing this, while the guest is built, makes the state it starts from."""

import contextlib
import gc
import importlib
import os
import sys
import time
from typing import Any

from grader.execution.worker import child, startup
from grader.execution.worker.guest import library

# Any other module is compiled when it is first imported, at the student's expense.
_PRELOADED = """
    abc argparse array bisect calendar cmath collections.abc copy csv dataclasses datetime decimal
    doctest encodings.ascii encodings.cp1252 encodings.latin_1 encodings.utf_8_sig encodings.utf_16
    enum fileinput fractions functools getpass heapq itertools logging math numbers operator
    pathlib pdb pickle pprint queue statistics string struct textwrap timeit traceback typing
    unicodedata unittest _strptime
"""
_host: Any = importlib.import_module("wit_world")


def _write(channel: int, data: bytes) -> int:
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


class WitWorld:
    """What the guest exports, under the name that componentize-py looks for."""

    def run(self, settings: str, request: str) -> None:
        sys.path[:] = [library.FOLDER]
        if folder := startup.prepare(settings)["folder"]:
            os.chdir(folder)
        child.run(request.encode(), 0, None)


sys.meta_path.append(library.Library())
for _name in _PRELOADED.split():
    with contextlib.suppress(ImportError):
        importlib.import_module(_name)
child.warm_up()
_use_the_hosts_clock()
vars(child)["_write"] = _write
gc.collect()
gc.freeze()
