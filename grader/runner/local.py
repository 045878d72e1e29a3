"""Run jobs on this machine, replacing a worker that is lost."""

import threading
from collections import defaultdict
from functools import partial

from grader.common import parallel
from grader.common.errors import GraderFault
from grader.protocol import placing
from grader.protocol.job import Job, Outcome
from grader.runner import packages
from grader.runner.attempt import Child
from grader.runner.sandboxes.sandbox import Protections, Sandbox
from grader.runner.scratch import Scratch
from grader.runner.supervisor import Supervisor


class Stopped(Exception):
    """The runner was closed while the job ran, so there is no outcome."""


class _Worker:
    """A launcher with a working folder of its own, which lasts as long as it does."""

    def __init__(self, sandbox: Sandbox, job: Job) -> None:
        self._scratch = Scratch()
        settings = packages.locate(job.packages) | {"folder": self._scratch.path}
        self._launcher = sandbox.launcher(settings)

    def launch(self, files: dict[str, bytes], request: bytes) -> Child:
        """Start a process in a folder that holds these files, and nothing of an earlier one."""
        self._scratch.lay(files)
        return self._launcher.launch(request)

    def close(self) -> None:
        self._launcher.close()
        self._scratch.remove()


class Runner:
    """Keeps as many warm workers as there have been jobs at one time."""

    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox = sandbox
        self._idle: dict[object, list[_Worker]] = defaultdict(list)
        self._lock = threading.Lock()
        self._closed = False

    @property
    def protections(self) -> Protections:
        return self._sandbox.protections

    @property
    def jobs(self) -> int:
        """How many jobs to keep going. The spare one runs while another is being judged."""
        return parallel.cores() + 1

    def run(self, job: Job) -> Outcome:
        try:
            return self._run_once(job, fresh=False)
        except GraderFault:
            return self._run_once(job, fresh=True)

    def _run_once(self, job: Job, fresh: bool) -> Outcome:
        with self._lock:
            idle = self._idle[job.packages]
            worker = idle.pop() if idle and not fresh else None
        kept = False
        try:
            worker = worker or _Worker(self._sandbox, job)
            launch = partial(worker.launch, placing.contents(job))
            outcome = Supervisor(job, launch, self._check_open).run()
            with self._lock:
                self._check_open()  # What ends during an interruption may have been ended by it.
                idle.append(worker)
                kept = True
            return outcome
        except OSError as error:
            raise GraderFault(f"the system refused: {error.strerror}") from error
        finally:
            if worker and not kept:
                worker.close()

    def _check_open(self) -> None:
        if self._closed:
            raise Stopped

    def close(self) -> None:
        """End the idle workers. Running jobs notice within one poll, and end theirs."""
        with self._lock:
            self._closed = True
            for workers in self._idle.values():
                while workers:
                    workers.pop().close()
