"""Give each case a fresh module, and tell the parent what that cost so that it is not charged."""

import gc
import sys
import time
from collections.abc import Callable
from types import ModuleType

from grader.protocol.budget import Budget
from grader.worker.runtime.modules import Modules
from grader.worker.runtime.snapshot import Snapshot
from grader.worker.runtime.unchanged import LoadedState
from grader.worker.runtime.working_folder import Contents

# Most top levels take microseconds, which are added up rather than reported one by one.
_WORTH_REPORTING_SECONDS = 0.002


class Reloader:
    """Keeps the modules until a case changes them, and then runs the top level for each case.

    If the job's `reload_seconds` do not cover that, it restores a snapshot, and spends those
    seconds on the cases that follow one whose changes could not be undone. Seconds are as the
    parent charges them, waiting included.
    """

    def __init__(
        self, modules: Modules, load: Callable[[], ModuleType], send: Callable[..., None]
    ) -> None:
        request = modules.request
        self._modules, self._load, self._send = modules, load, send
        self._waiting = modules.wall_seconds * Budget(request.limits).wait_rate
        self._one_load = modules.cpu_seconds + self._waiting
        self._allowance = request.reload_seconds
        self._unreported = 0.0
        self._slow = self._one_load >= _WORTH_REPORTING_SECONDS
        self._restoring = self._slow and self._one_load * len(request.inputs) > self._allowance
        self._snapshot: Snapshot | None = None
        self._files: Contents | None = None
        self._first_load = None if self._restoring else LoadedState(modules)
        self.stale = False
        """This case's module keeps something that an earlier case did to it."""

    def count_loads(self, loads: int, cpu_seconds: float) -> None:
        """Add loads that were made before the first case, and that the student does not owe."""
        if cpu_seconds + loads * self._waiting >= _WORTH_REPORTING_SECONDS:
            self._unreported += cpu_seconds + loads * self._waiting

    def fresh(self, has_outside_state: bool) -> ModuleType:
        """The module for the next case. `has_outside_state` rules out keeping the last one."""
        is_self_contained = not (has_outside_state or self._modules.folder.touched)
        if is_self_contained and self._first_load and self._first_load.is_unchanged():
            return self._modules.loaded[0]
        self._first_load, self.stale = None, False
        report = self._slow or self._unreported >= _WORTH_REPORTING_SECONDS
        if report:
            self._send("reloading")
        started = time.process_time()
        if not self._restoring:
            self._reload()
        elif self._snapshot is None:
            self._take_snapshot()
        elif not self._restore(self._snapshot):
            if self._allowance >= self._one_load:
                self._reload()
                self._take_snapshot()
            else:
                self.stale = True
        spent = time.process_time() - started
        self._allowance -= spent
        self._unreported += spent
        if report:
            self._send("reloaded", microseconds=round(self._unreported * 1e6))
            self._unreported = 0
        return self._modules.loaded[0]

    def _take_snapshot(self) -> None:
        self._snapshot = Snapshot(self._modules.loaded)
        self._files = self._modules.folder.contents() if self._modules.folder.touched else None

    def _restore(self, snapshot: Snapshot) -> bool:
        """Put the modules and the folder back as the top level left them, as far as can be."""
        has_files = self._modules.folder.restore(self._files)
        return snapshot.restore() and has_files

    def _reload(self) -> None:
        if self._slow:
            self._let_go()
        self._load()
        self._allowance -= self._waiting
        self._unreported += self._waiting

    def _let_go(self) -> None:
        """Free the last load, so that a large table is not in memory twice."""
        self._snapshot = None
        for name in [name for name, held in sys.modules.items() if held in self._modules.loaded]:
            del sys.modules[name]
        self._modules.loaded.clear()
        gc.collect()
