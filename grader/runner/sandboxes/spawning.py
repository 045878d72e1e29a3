"""Start a new interpreter for each student's process. This works on any platform."""

import time
from typing import Any

from grader.common.notes import Note
from grader.protocol.folders import Quota
from grader.runner.sandboxes import interpreters

_CHUNK_BYTES = 1 << 16


class Spawner:
    """A launcher that starts Python anew each time, and so needs no fork, rlimits or signals."""

    def __init__(self, settings: dict[str, Any]) -> None:
        self._settings = settings

    def launch(self, request: bytes) -> "Spawned":
        return Spawned(self._settings, request)

    def close(self) -> None:
        pass


class Spawned(interpreters.Process):
    def __init__(self, settings: dict[str, Any], request: bytes) -> None:
        quota = Quota(settings["folder"])
        self._process = interpreters.Piped(
            "grader.worker.standalone", settings, lambda output: output.read1(_CHUNK_BYTES), b""
        )
        super().__init__(self._process.pid, quota)
        self._started: float | None = None
        self._process.send(request + b"\0")

    def _read(self, seconds: float) -> tuple[bytes, bool]:
        chunks: list[bytes] = []
        deadline = time.monotonic() + seconds
        while len(chunks) < interpreters.MOST_WAITING:
            if (chunk := self._process.receive(0 if chunks else deadline)) is None:
                break
            chunks.append(chunk)
        if chunks and self._started is None:
            self._started = super().cpu_seconds()  # Starting Python is not the student's time.
        return b"".join(chunks), chunks[-1:] == [b""]

    def cpu_seconds(self) -> float:
        return 0 if self._started is None else super().cpu_seconds() - self._started

    def end(self) -> tuple[float, Note]:
        return self.cpu_seconds(), self._death(self._process.kill())
