"""Run the submission as `python FILE` would."""

import _thread
import contextlib
import sys
from typing import Any

from grader.execution.worker import jupyter
from grader.execution.worker.beside import Beside
from grader.execution.worker.modules import Modules
from grader.execution.worker.sources import Sources, Statement, base_name


class Program(Modules):
    """Loads the entry as `__main__`. Nothing is skipped, and an exception ends the run."""

    def __init__(self, sources: Sources, entry: str, beside: Beside) -> None:
        super().__init__(sources, entry, set(), beside)
        self._name = "__main__"
        self._elsewhere = {}

    def run(self, argv: list[str], as_module: Modules) -> None:
        """The modules that `as_module` has loaded are out of sight meanwhile."""
        names = {"__main__", *as_module._names}
        hidden = {name: sys.modules.pop(name) for name in names if name in sys.modules}
        threads = _thread._count()
        sys.argv = [base_name(self.entry), *argv]
        sys.meta_path.insert(0, self)
        try:
            self._run_to_end()
            if _thread._count() > threads:
                _wait_for_threads()
        finally:
            with contextlib.suppress(ValueError):
                sys.meta_path.remove(self)
            for name in self._names:
                sys.modules.pop(name, None)
            self._names, self.loaded = [], []
            sys.modules.update(hidden)
            sys.argv = [self.entry]

    def _run_to_end(self) -> None:
        try:
            self.load(announce=lambda place: None)
        except SystemExit as stop:
            if not isinstance(stop.code, int | None):
                print(stop.code)  # The user reads it like any other line, so it is compared.

    def _execute_first_time(self, statement: Statement, namespace: dict[str, object]) -> None:
        jupyter.execute(statement.code, namespace)


def _wait_for_threads() -> None:
    """As Python does before it exits."""
    threading: Any = sys.modules.get("threading")
    for thread in threading.enumerate() if threading else ():
        if not thread.daemon and thread is not threading.current_thread():
            thread.join()
