"""Fork each student's process from a warm worker. This needs Linux."""

import contextlib
import json
import os
import select
import socket
import subprocess
from typing import Any

from grader.common.errors import GraderFault
from grader.common.notes import Note
from grader.protocol.folders import Quota
from grader.runner.sandboxes import interpreters

_PIPE_BYTES = 1 << 20
_CHUNK_BYTES = 1 << 16
_MOST_CHUNKS = 32
"""In one read, so that a flood of replies cannot keep us from checking the clock."""


class ForkServer:
    """A warm interpreter that forks on request.

    Jobs and replies go through pipes that it passes on unread, so a child inherits nothing of
    the submissions before it.
    """

    def __init__(self, settings: dict[str, Any], landlock_abi: int = 0) -> None:
        self.confined = landlock_abi > 0
        self._folder: str = settings["folder"]
        self._socket, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        with theirs:
            self._process = interpreters.start(
                "grader.worker.linux.server",
                settings | {"landlock_abi": landlock_abi},
                stdin=theirs,
                stdout=subprocess.DEVNULL,
            )

    def ask(self, request: bytes, *descriptors: int) -> Any:
        try:
            socket.send_fds(self._socket, [request], descriptors)
            return json.loads(self._socket.recv(1000))
        except (OSError, ValueError) as error:
            raise GraderFault("the worker was killed") from error

    def launch(self, request: bytes) -> "Forked":
        return Forked(self, request, Quota(self._folder))

    def close(self) -> None:
        self._socket.close()  # At which the worker kills its child and exits.
        self._process.wait()


class Forked(interpreters.Process):
    def __init__(self, worker: ForkServer, request: bytes, quota: Quota) -> None:
        import fcntl

        self._worker = worker
        self._ended = False
        job_out, job_in = os.pipe()
        self._replies, replies_in = os.pipe()
        with contextlib.suppress(OSError):  # Only speed depends on the larger buffer.
            fcntl.fcntl(self._replies, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
        with contextlib.suppress(BrokenPipeError), open(job_in, "wb") as stream:
            try:
                super().__init__(worker.ask(b"fork", job_out, replies_in), quota)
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

    def _read(self, seconds: float) -> tuple[bytes, bool]:
        hung_up = bool(self._poll.poll(seconds * 1000))
        chunks: list[bytes] = []
        with contextlib.suppress(BlockingIOError):
            while len(chunks) < _MOST_CHUNKS and (chunk := os.read(self._replies, _CHUNK_BYTES)):
                chunks.append(chunk)
        self._ended = hung_up and len(chunks) < _MOST_CHUNKS
        return b"".join(chunks), self._ended

    def end(self) -> tuple[float, Note]:
        try:
            cpu_seconds, code = self._worker.ask(b"end")
        finally:
            os.close(self._replies)
        # A confined process can neither close its channel nor send itself SIGKILL.
        if self._ended and code == -interpreters.SIGKILL and self._worker.confined:
            raise GraderFault("its process was killed from outside")
        return cpu_seconds, self._death(code)
