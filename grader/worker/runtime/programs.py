"""Run the submission as `python FILE` would."""

import _thread
import atexit
import gc
import sys
from typing import Any, TextIO

from grader.worker.runtime import libraries
from grader.worker.runtime.modules import Modules
from grader.worker.runtime.working_folder import flush_open_files
from grader.worker.source.sources import base_name


def run(modules: Modules, argv: list[str], messages: TextIO | None = None) -> int:
    """Run the program to its end, and return its exit status. An exception is left to the caller.

    The text given to `exit` goes to `messages`. By default that is standard output, since the user
    reads it like any other line.
    """
    before, threads, status = sys.argv, _thread._count(), 0
    sys.argv = [base_name(modules.entry), *argv]
    libraries.reset()
    atexit._clear()
    try:
        with modules.as_program() as main:
            try:
                main()
            except SystemExit as stop:
                status = _status(stop.code, messages)
            if _thread._count() > threads:
                _wait_for_threads()
            atexit._run_exitfuncs()
    finally:
        sys.argv = before
        flush_open_files()
    gc.collect()  # Its objects' `__del__` methods run, as they do when Python exits.
    return status


def _status(code: object, messages: TextIO | None) -> int:
    if code is None or isinstance(code, int):
        return code or 0
    print(code, file=messages)
    return 1


def _wait_for_threads() -> None:
    """Wait for every thread that is not a daemon, as Python does before it exits."""
    threading: Any = sys.modules.get("threading")
    for thread in threading.enumerate() if threading else ():
        if not thread.daemon and thread is not threading.current_thread():
            thread.join()
