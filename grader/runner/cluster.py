"""Run jobs on a Dask cluster. Each Dask worker runs them just as this machine would."""

import copy
import threading
import time
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from grader.common.errors import GraderFault, InputError
from grader.protocol import given_files
from grader.protocol.job import Job, Outcome
from grader.runner import sandboxes
from grader.runner.cache import build
from grader.runner.local import Runner, Stopped
from grader.runner.sandboxes.sandbox import WASM, Protections

CONNECT_SECONDS = 10
NO_WORKER_SECONDS = 60


@dataclass(frozen=True)
class _Setting:
    """What every Dask worker must have."""

    unconfined: bool
    sandbox: str | None
    build: str


@cache
def _runner(wanted: _Setting) -> Runner:
    """Make the runner of a Dask worker. One that joins late is checked here like the rest."""
    if build() != wanted.build:
        raise InputError(
            f"A worker has grader and Python {build()}, not {wanted.build}. "
            "Install the same everywhere."
        )
    return Runner(sandboxes.choose(wanted.unconfined, wanted.sandbox))


def _protections(wanted: _Setting) -> Protections:
    return _runner(wanted).protections


@dataclass(frozen=True)
class _Parcel:
    """The teacher's files, wrapped so that Dask does not take the dict apart."""

    files: Mapping[str, bytes]


def _run(job: Job, parcel: _Parcel | None, wanted: _Setting) -> Outcome:
    return _runner(wanted).run(replace(job, given=parcel.files if parcel else {}))


class Cluster:
    def __init__(self, address: str, unconfined: bool, sandbox: str | None = None) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError(
                '--scheduler needs Dask. In the checkout, run: pip install ".[cluster]"'
            ) from None
        dask: Any = distributed
        self._setting = _Setting(unconfined, sandbox, build())
        self._closed = self._deserted = False
        self._parcels: dict[str, Any] = {}
        self._lock = threading.Lock()
        try:
            self._client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError):
            raise InputError(
                f"No Dask scheduler answers at {address}. Check the address."
            ) from None
        try:
            self._client.wait_for_workers(1, timeout=CONNECT_SECONDS)
            self.protections = self._agree_on_sandbox()
            # Twice the threads, so that none waits for its next job to cross the network.
            self.jobs: int = 2 * sum(self._client.nthreads().values())
        except Exception as error:
            self.close()
            remedy = (
                f"The workers at {address} cannot grade ({error}). "
                "Start some that have grader installed."
            )
            raise (error if isinstance(error, InputError) else InputError(remedy)) from None

    def _agree_on_sandbox(self) -> Protections:
        """Choose one sandbox for all the workers, even late ones, so that its record is true."""
        found: dict[str, Protections] = self._client.run(_protections, self._setting)
        if not self._setting.unconfined:
            defaults = {each.sandbox for each in found.values()}
            agreed = WASM if WASM in defaults else defaults.pop()
            self._setting = replace(self._setting, sandbox=agreed)
            found = self._client.run(_protections, self._setting)
        return min(found.values(), key=lambda each: each.landlock_abi)

    def _parcel(self, files: Mapping[str, bytes]) -> Any:
        """A future, so that the files cross the network once for each worker.

        It is a task's result and not scattered data, which would be lost with its worker.
        """
        if not (digest := given_files.digest(files)):
            return None
        with self._lock, warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            if digest not in self._parcels:
                self._parcels[digest] = self._client.submit(copy.copy, _Parcel(files), pure=False)
            return self._parcels[digest]

    def run(self, job: Job) -> Outcome:
        try:
            parcel = self._parcel(job.given)
            future = self._client.submit(
                _run, replace(job, given={}), parcel, self._setting, pure=False
            )
            staffed = time.monotonic()
            while not self._closed and not self._deserted:
                try:
                    outcome: Outcome = future.result(timeout=1)
                    return outcome
                except TimeoutError:
                    staffed = time.monotonic() if self._client.nthreads() else staffed
                    self._deserted |= time.monotonic() - staffed > NO_WORKER_SECONDS
        except (GraderFault, InputError):
            raise
        except Exception as error:  # Dask has run out of retries, or lost its scheduler.
            if not self._closed:
                raise GraderFault(f"the cluster failed ({type(error).__name__})") from error
        raise Stopped if self._closed else GraderFault("the cluster has no workers left")

    def close(self) -> None:
        self._closed = True
        self._client.close()
