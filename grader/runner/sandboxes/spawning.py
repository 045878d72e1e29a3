"""Start a new interpreter for each student's process. This works on any platform."""

import contextlib
import os
import queue
import subprocess
import threading
from typing import IO, Any

from grader.common.notes import Note
from grader.protocol.folders import Quota
from grader.runner.sandboxes import interpreters

_MOST_CHUNKS = 1000


class Spawner:
    """A launcher that starts Python anew each time, and so needs no fork, rlimits or signals."""

    def __init__(self, settings: dict[str, Any]) -> None:
        self._settings = settings

    def launch(self, request: bytes) -> "Spawned":
        pipe, quota = subprocess.PIPE, Quota(self._settings["folder"])
        return Spawned(
            interpreters.start(
                "grader.worker.standalone",
                self._settings,
                stdin=pipe,
                stdout=pipe,
                bufsize=0,
            ),
            request,
            quota,
        )

    def close(self) -> None:
        pass


class Spawned(interpreters.Process):
    def __init__(self, process: "subprocess.Popen[bytes]", request: bytes, quota: Quota) -> None:
        super().__init__(process.pid, quota)
        self._process = process
        self._chunks: queue.Queue[bytes] = queue.Queue(maxsize=_MOST_CHUNKS)
        self._started: float | None = None
        self._ended = self._closed = False
        streams = process.stdin, process.stdout, request
        threading.Thread(target=self._pump, args=streams, daemon=True).start()

    def _pump(self, stdin: IO[bytes], stdout: IO[bytes], request: bytes) -> None:
        # The child exits when its stdin closes, so that stays open for as long as we live.
        with contextlib.suppress(OSError), stdin, stdout:
            unsent = memoryview(request + b"\0")
            while unsent:
                unsent = unsent[stdin.write(unsent) :]
            while (chunk := stdout.read(1 << 16)) and not self._closed:
                self._chunks.put(chunk)
        self._chunks.put(b"")

    def _read(self, seconds: float) -> tuple[bytes, bool]:
        chunks: list[bytes] = []
        with contextlib.suppress(queue.Empty):
            chunks.append(self._chunks.get(timeout=seconds))
            while len(chunks) < _MOST_CHUNKS:
                chunks.append(self._chunks.get_nowait())
        if chunks and self._started is None:
            self._started = super().cpu_seconds()  # Starting Python is not the student's time.
        self._ended = chunks[-1:] == [b""]
        return b"".join(chunks), self._ended

    def cpu_seconds(self) -> float:
        return 0 if self._started is None else super().cpu_seconds() - self._started

    def end(self) -> tuple[float, Note]:
        cpu_seconds = self.cpu_seconds()
        with contextlib.suppress(OSError):  # On Windows, os.kill terminates whatever the number.
            getattr(os, "killpg", os.kill)(self._pid, interpreters.SIGKILL)
        code = self._process.wait()
        self._closed = True
        with contextlib.suppress(queue.Empty):  # Make room for the thread's last two puts.
            while True:
                self._chunks.get_nowait()
        return cpu_seconds, self._death(code)
