"""Start a worker's interpreter, and read a running process's clock and state."""

import contextlib
import json
import os
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, TypeVar

from grader.common.errors import GraderFault
from grader.common.notes import Note, note
from grader.protocol.folders import Quota
from grader.protocol.kinds import Running

Item = TypeVar("Item")
MOST_WAITING = 1000
"""Items that a process may have written and we have not yet taken."""
SIGKILL = 9
"""The `signal` module lacks it on Windows."""
_HAS_PROC = sys.platform == "linux" and os.path.exists("/proc/self/task")
# On Windows, `platform.machine` reads the last two, and wasmtime does not load without its answer.
_NEEDED = ("LD_LIBRARY_PATH", "SYSTEMROOT", "PROCESSOR_ARCHITECTURE", "PROCESSOR_ARCHITEW6432")
_BOOT = (
    # This does what -P does, which a students' kit cannot use on Python 3.9.
    "import sys; sys.path[:] = filter(None, sys.path);"
    # An interrupt is meant for the grader. Here it would pass for the student's own exception.
    "import importlib, signal; signal.signal(signal.SIGINT, signal.SIG_IGN);"
    "sys.path.append(sys.argv[1]);"
    "main = importlib.import_module(sys.argv[2]).main; sys.path.pop(); main(sys.argv[3])"
)
# A worker is kept apart from the terminal, which sends Ctrl-C to every process that it holds.
if sys.platform == "win32":
    _APART: dict[str, Any] = {
        "creationflags": subprocess.DETACHED_PROCESS | subprocess.CREATE_NEW_PROCESS_GROUP
    }
    # A virtual environment's python.exe only starts the real one, which would open a window.
    _PYTHON = getattr(sys, "_base_executable", sys.executable)
else:
    _APART: dict[str, Any] = {"start_new_session": True}
    _PYTHON = sys.executable


def can_fork() -> bool:
    return _HAS_PROC and hasattr(os, "fork")


def has_cpu_clock() -> bool:
    return _HAS_PROC


def start(module: str, settings: dict[str, Any], **streams: Any) -> "subprocess.Popen[bytes]":
    """Run the module's `main`, with none of this process's memory, packages or environment."""
    environment = {name: os.environ[name] for name in _NEEDED if name in os.environ}
    environment["PYTHONHASHSEED"] = "0"
    # Each malloc arena and BLAS thread reserves address space, which the memory limit counts.
    environment |= dict.fromkeys(("MALLOC_ARENA_MAX", "OPENBLAS_NUM_THREADS"), "1")
    home = str(Path(__file__).parents[3])
    command = [_PYTHON, "-S", "-X", "utf8", "-c", _BOOT, home, module, json.dumps(settings)]
    try:
        return subprocess.Popen(
            command,
            env=environment,
            cwd=os.path.abspath(os.sep),
            stderr=subprocess.DEVNULL,
            **_APART,
            **streams,
        )
    except OSError as error:
        raise GraderFault(f"the worker did not start: {error.strerror}") from error


class Piped(Generic[Item]):
    """A new interpreter with a pipe each way. It exits when its input closes, so with the grader.

    Windows cannot wait on a pipe with a timeout, so a thread reads the output. `read` takes one
    item from it, and `end` is received after the last.
    """

    def __init__(
        self, module: str, settings: dict[str, Any], read: Callable[[Any], Item | None], end: Item
    ) -> None:
        self._process = start(module, settings, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self._process.stdin
        self._input, self.pid = self._process.stdin, self._process.pid
        self._inbox: queue.Queue[Item] = queue.Queue(MOST_WAITING)
        self.killed = False
        threading.Thread(target=self._listen, args=(read, end), daemon=True).start()

    def _listen(self, read: Callable[[Any], Item | None], end: Item) -> None:
        assert self._process.stdout
        with contextlib.suppress(OSError), self._process.stdout as output:
            while (item := read(output)) and not self.killed:
                self._inbox.put(item)
        self._inbox.put(end)

    def send(self, data: bytes) -> None:
        with contextlib.suppress(OSError):  # `receive` will say that it has gone.
            self._input.write(data)
            self._input.flush()

    def receive(self, deadline: float = 0) -> Item | None:
        """The next item, if one comes before `time.monotonic` reaches the deadline."""
        try:
            return self._inbox.get(timeout=max(0, deadline - time.monotonic()))
        except queue.Empty:
            return None

    def kill(self) -> int:
        """End the process and all that it started. Returns its exit code."""
        self.killed = True
        if self._process.returncode is None:
            with contextlib.suppress(OSError):  # On Windows, `kill` terminates whatever the number.
                getattr(os, "killpg", os.kill)(self.pid, SIGKILL)
        with contextlib.suppress(OSError):
            self._input.close()
        while self.receive() is not None:  # Make room for the thread's last two puts.
            pass
        return self._process.wait()


def death(code: int) -> Note:
    """How a process ended. A negative exit code stands for a signal."""
    return note(Running.EXITED, code) if code >= 0 else note(Running.SIGNALLED, -code)


class Process:
    """Reads a process's clock, state and folder. Without /proc, the wall clock stands in."""

    def __init__(self, pid: int, quota: Quota) -> None:
        self._pid, self._quota = pid, quota
        self._is_full = False

    def read(self, seconds: float) -> tuple[bytes, bool]:
        """As `Child.read`. A process that keeps its folder too full has come to its end."""
        was_full = self._quota.is_exceeded()
        data, ended = self._read(seconds)  # What it said before must not be lost.
        self._is_full = was_full and self._quota.is_exceeded()
        return data, ended or self._is_full

    def _read(self, seconds: float) -> tuple[bytes, bool]:
        raise NotImplementedError

    def _death(self, code: int) -> Note:
        return Note(Running.FOLDER_FULL) if self._is_full else death(code)

    def cpu_seconds(self) -> float:
        if not _HAS_PROC:
            return time.monotonic()
        try:
            return time.clock_gettime(~self._pid << 3 | 2)  # As clock_getcpuclockid(3) makes it.
        except OSError as error:
            raise GraderFault("the worker was killed") from error

    def threads(self) -> tuple[int, bool]:
        if not _HAS_PROC:
            return 1, False
        tasks: list[str] = []
        with contextlib.suppress(OSError):  # A thread may end as we look.
            tasks = os.listdir(f"/proc/{self._pid}/task")
            for task in tasks:
                with open(f"/proc/{self._pid}/task/{task}/stat", "rb", buffering=0) as stat:
                    if stat.read(200).rpartition(b") ")[2][:1] in (b"R", b"D"):
                        return len(tasks), False
        return len(tasks), True
