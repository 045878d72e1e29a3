"""Run jobs on this machine, replacing a worker that is lost."""

import contextlib
import threading
from collections import defaultdict
from collections.abc import Iterator

from grader import parallel
from grader.errors import GraderFault
from grader.execution import given, packages
from grader.execution.attempt import Child
from grader.execution.sandboxes.sandbox import Launcher, Sandbox
from grader.execution.supervisor import Supervisor
from grader.execution.unit import Job, Outcome


class Stopped(Exception):
    """The runner was closed while the job ran, so there is no outcome."""


class _WithFiles:
    """A launcher with a folder of the teacher's files, which lasts as long as it does."""

    def __init__(self, sandbox: Sandbox, job: Job) -> None:
        self._confined = sandbox.protections.confined
        self._folder = given.Folder(job.given)
        self._launcher = sandbox.launcher(packages.locate(job.packages), str(self._folder.path))

    def launch(self, request: bytes) -> Child:
        if not self._confined:
            self._folder.restore()
        return self._launcher.launch(request)

    def close(self) -> None:
        self._launcher.close()
        self._folder.remove()


class Runner:
    """Keeps as many warm workers as there have been jobs at one time."""

    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox = sandbox
        self.protections = sandbox.protections
        self.jobs = parallel.cores() + 1  # The spare one runs while another is being judged.
        self._idle: dict[object, list[Launcher]] = defaultdict(list)
        self._lock = threading.Lock()
        self._closed = False

    def run(self, job: Job) -> Outcome:
        try:
            return self._run_once(job, fresh=False)
        except GraderFault:
            return self._run_once(job, fresh=True)

    def _run_once(self, job: Job, fresh: bool) -> Outcome:
        try:
            with self._launcher(job, fresh) as launcher:
                outcome = Supervisor(job, launcher.launch, self._check_open).run()
            self._check_open()  # Whatever ends during an interruption may have been ended by it.
            return outcome
        except OSError as error:
            raise GraderFault(f"the system refused: {error.strerror}") from error

    def _check_open(self) -> None:
        if self._closed:
            raise Stopped

    @contextlib.contextmanager
    def _launcher(self, job: Job, fresh: bool) -> Iterator[Launcher]:
        needs = job.packages, given.digest(job.given)
        with self._lock:
            launcher = self._idle[needs].pop() if self._idle[needs] and not fresh else None
        if launcher is None and job.given:
            launcher = _WithFiles(self._sandbox, job)
        elif launcher is None:
            launcher = self._sandbox.launcher(packages.locate(job.packages), "")
        kept = False
        try:
            yield launcher
            with self._lock:
                if kept := not self._closed:
                    self._idle[needs].append(launcher)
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
