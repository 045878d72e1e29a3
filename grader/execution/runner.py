"""Run jobs on this machine, replacing a worker that is lost."""

import contextlib
import threading
from collections import defaultdict
from collections.abc import Iterator

from grader import parallel
from grader.errors import GraderFault
from grader.execution import packages
from grader.execution.sandboxes.sandbox import Launcher, Sandbox
from grader.execution.supervisor import Supervisor
from grader.execution.unit import Job, Outcome


class Stopped(Exception):
    """The runner was closed while the job ran, so there is no outcome."""


class Runner:
    """Keeps as many warm workers as there have been jobs at one time."""

    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox = sandbox
        self.protections = sandbox.protections
        self.jobs = parallel.cores() + 1  # The spare one runs while another is being judged.
        self._idle: dict[tuple[str, ...], list[Launcher]] = defaultdict(list)
        self._lock = threading.Lock()
        self._closed = False

    def run(self, job: Job) -> Outcome:
        try:
            return self._run_once(job, fresh=False)
        except GraderFault:
            return self._run_once(job, fresh=True)

    def _run_once(self, job: Job, fresh: bool) -> Outcome:
        with self._launcher(job.packages, fresh) as launcher:
            try:
                return Supervisor(job, launcher.launch, self._check_open).run()
            except OSError as error:
                raise GraderFault(f"the system refused: {error.strerror}") from error

    def _check_open(self) -> None:
        if self._closed:
            raise Stopped

    @contextlib.contextmanager
    def _launcher(self, names: tuple[str, ...], fresh: bool) -> Iterator[Launcher]:
        with self._lock:
            launcher = self._idle[names].pop() if self._idle[names] and not fresh else None
        if launcher is None:
            launcher = self._sandbox.launcher(packages.locate(names))
        kept = False
        try:
            yield launcher
            with self._lock:
                if kept := not self._closed:
                    self._idle[names].append(launcher)
        finally:
            if not kept:
                launcher.close()

    def close(self) -> None:
        """End the idle workers. Running jobs notice within one poll, and end theirs."""
        with self._lock:
            self._closed = True
            for launchers in self._idle.values():
                while launchers:
                    launchers.pop().close()
