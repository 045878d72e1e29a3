"""Start student processes: forked from a warm worker on Linux, one interpreter each elsewhere."""

import contextlib
import json
import os
import queue
import select
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import IO, Any

from grader.errors import GraderFault
from grader.execution.worker import kernel

_SIGNALS = {4: "an illegal instruction", 6: "an abort", 8: "an arithmetic fault", 11: "a segfault"}
_HAS_PROC = sys.platform == "linux" and os.path.exists("/proc/self/task")
_BOOT = (
    "import sys; sys.path.append(sys.argv[1]);"
    "from grader.execution.worker.server import main; sys.path.pop(); main(sys.argv[2])"
)


def can_fork() -> bool:
    return _HAS_PROC and hasattr(os, "fork")


def _start(settings: dict[str, Any], **streams: Any) -> "subprocess.Popen[bytes]":
    """A new interpreter, which has none of this one's memory, site-packages or environment."""
    needed = ("LD_LIBRARY_PATH", "SYSTEMROOT")
    environment = {name: os.environ[name] for name in needed if name in os.environ}
    environment["PYTHONHASHSEED"] = "0"
    # Each malloc arena and BLAS thread reserves address space, which the memory limit counts.
    environment |= dict.fromkeys(("MALLOC_ARENA_MAX", "OPENBLAS_NUM_THREADS"), "1")
    home = str(Path(__file__).parents[2])
    command = [sys.executable, "-S", "-P", "-X", "utf8", "-c", _BOOT, home, json.dumps(settings)]
    try:
        return subprocess.Popen(
            command,
            env=environment,
            cwd=os.path.abspath(os.sep),
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            **streams,
        )
    except OSError as error:
        raise GraderFault(f"the worker did not start: {error.strerror}") from error


def _death(code: int) -> str:
    if code >= 0:
        return f"ended the process, with exit code {code}"
    return f"crashed Python with {_SIGNALS.get(-code, f'signal {-code}')}"


class _Process:
    """Reads a running process's clock and state. Without /proc, the wall clock stands in."""

    def __init__(self, pid: int) -> None:
        self._pid = pid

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


class Worker:
    """A warm interpreter that forks on request.

    Jobs and replies go through pipes that it passes on unread, so a child inherits nothing of
    the submissions before it.
    """

    def __init__(self, settings: dict[str, Any]) -> None:
        self.confined = bool(settings["landlock_abi"])
        self._socket, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        with theirs:
            self._process = _start(
                settings | {"fork": True}, stdin=theirs, stdout=subprocess.DEVNULL
            )

    def ask(self, request: bytes, *descriptors: int) -> Any:
        try:
            socket.send_fds(self._socket, [request], descriptors)
            return json.loads(self._socket.recv(1000))
        except (OSError, ValueError) as error:
            raise GraderFault("the worker was killed") from error

    def launch(self, request: bytes) -> "Forked":
        return Forked(self, request)

    def close(self) -> None:
        self._socket.close()  # At which the worker kills its child and exits.
        self._process.wait()


class Forked(_Process):
    def __init__(self, worker: Worker, request: bytes) -> None:
        import fcntl

        self._worker = worker
        self._ended = False
        job_out, job_in = os.pipe()
        self._replies, replies_in = os.pipe()
        with contextlib.suppress(OSError):  # Only speed depends on the larger buffer.
            fcntl.fcntl(self._replies, fcntl.F_SETPIPE_SZ, 1 << 20)
        with contextlib.suppress(BrokenPipeError), open(job_in, "wb") as stream:
            try:
                super().__init__(worker.ask(b"fork", job_out, replies_in))
            except GraderFault:
                os.close(self._replies)
                raise
            finally:
                os.close(job_out)
                os.close(replies_in)
            stream.write(request)
        os.set_blocking(self._replies, False)
        self._poll = select.poll()
        self._poll.register(self._replies, 0)  # Wake for a hang-up, and not for each reply.

    def read(self, seconds: float) -> tuple[bytes, bool]:
        hung_up = bool(self._poll.poll(seconds * 1000))
        chunks: list[bytes] = []
        with contextlib.suppress(BlockingIOError):
            while len(chunks) < 32 and (chunk := os.read(self._replies, 1 << 16)):
                chunks.append(chunk)
        self._ended = hung_up and len(chunks) < 32
        return b"".join(chunks), self._ended

    def end(self) -> tuple[float, str]:
        try:
            cpu_seconds, code = self._worker.ask(b"end")
        finally:
            os.close(self._replies)
        # A confined process can neither close its channel nor send itself SIGKILL.
        if self._ended and code == -kernel.SIGKILL and self._worker.confined:
            raise GraderFault("its process was killed from outside")
        return cpu_seconds, _death(code)


class Spawner:
    """The portable way, which needs no fork, rlimits or signals."""

    def __init__(self, settings: dict[str, Any]) -> None:
        self._settings = settings | {"fork": False}

    def launch(self, request: bytes) -> "Spawned":
        pipe = subprocess.PIPE
        return Spawned(_start(self._settings, stdin=pipe, stdout=pipe, bufsize=0), request)

    def close(self) -> None:
        pass


class Spawned(_Process):
    def __init__(self, process: "subprocess.Popen[bytes]", request: bytes) -> None:
        super().__init__(process.pid)
        self._process = process
        self._chunks: queue.Queue[bytes] = queue.Queue(maxsize=1000)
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

    def read(self, seconds: float) -> tuple[bytes, bool]:
        chunks: list[bytes] = []
        with contextlib.suppress(queue.Empty):
            chunks.append(self._chunks.get(timeout=seconds))
            while len(chunks) < 1000:
                chunks.append(self._chunks.get_nowait())
        if chunks and self._started is None:
            self._started = super().cpu_seconds()  # Starting Python is not the student's time.
        self._ended = chunks[-1:] == [b""]
        return b"".join(chunks), self._ended

    def cpu_seconds(self) -> float:
        return 0 if self._started is None else super().cpu_seconds() - self._started

    def end(self) -> tuple[float, str]:
        cpu_seconds = self.cpu_seconds()
        with contextlib.suppress(OSError):  # On Windows, os.kill terminates whatever the number.
            getattr(os, "killpg", os.kill)(self._pid, kernel.SIGKILL)
        code = self._process.wait()
        self._closed = True
        with contextlib.suppress(queue.Empty):  # Make room for the thread's last two puts.
            while True:
                self._chunks.get_nowait()
        return cpu_seconds, _death(code)
