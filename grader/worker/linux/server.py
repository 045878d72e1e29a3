"""The fork server: fork a child on request, confine it, and kill it on request."""

import contextlib
import functools
import gc
import json
import os
import socket
import struct
from typing import Any, NoReturn

from grader.worker import child, startup
from grader.worker.linux import kernel, landlock, seccomp
from grader.worker.refusals import Refusals


def _ranges(descriptors: list[int]) -> list[tuple[int, int]]:
    """The start and end of each run of consecutive numbers, which one call can close."""
    held = set(descriptors)
    starts = sorted(each for each in held if each - 1 not in held)
    ends = sorted(each + 1 for each in held if each + 1 not in held)
    return list(zip(starts, ends, strict=True))


class _Confinement:
    """Prepared once in the worker, applied in each child."""

    def __init__(self, abi: int, readable: list[str], folder: str, architecture: int) -> None:
        allowed = landlock.rules(readable) | {folder: landlock.WORKING}
        self.refusals = Refusals(list(allowed))
        self.ruleset, paths = landlock.ruleset(abi, allowed)
        self._open_paths = _ranges(paths)
        self._filter = seccomp.program(architecture, abi)
        kernel.call("prctl", kernel.PR_SET_NO_NEW_PRIVS, 1)
        kernel.call("capset", struct.pack("Ii", 0x20080522, 0), bytes(24))  # Root keeps no powers.

    def apply(self) -> Refusals:
        for first, end in self._open_paths:  # The worker's copies keep the rules working.
            os.closerange(first, end)
        landlock.restrict(self.ruleset)
        seccomp.install(self._filter, os.getpid())
        return self.refusals


def main(argument: str) -> None:
    settings = startup.prepare(argument)
    try:
        _serve(settings, settings["folder"])
    finally:
        os._exit(0)


def _serve(settings: dict[str, Any], folder: str) -> None:
    """Fork a child for each request, until the grader hangs up."""
    architecture = kernel.architecture()
    confinement = None
    if settings["landlock_abi"]:
        assert architecture is not None
        # Hold the descriptor that replies will use, or the ruleset would be given that number.
        placeholder = os.open(os.devnull, os.O_RDONLY)
        abi, readable = settings["landlock_abi"], settings["readable"]
        confinement = _Confinement(abi, readable, folder, architecture)
        assert placeholder == seccomp.CHANNEL
    control = socket.socket(fileno=0)
    child.warm_up()
    gc.freeze()  # Or the child's first collection copies every page.
    worker = os.getpid()
    while True:
        _, descriptors, _, _ = socket.recv_fds(control, 16, 2)
        if not descriptors:
            return
        pid = os.fork()
        if pid == 0:
            _become_child(worker, descriptors[0], descriptors[1], folder, confinement)
        try:
            for descriptor in descriptors:
                os.close(descriptor)
            control.send(b"%d" % pid)
            control.recv(16)  # A request to end the child, or the grader's own end.
        finally:
            os.kill(pid, kernel.SIGKILL)
            with contextlib.suppress(ProcessLookupError):
                os.killpg(pid, kernel.SIGKILL)
            _, status, usage = os.wait4(pid, 0)
        ending = [usage.ru_utime + usage.ru_stime, os.waitstatus_to_exitcode(status)]
        control.send(json.dumps(ending).encode())


def _become_child(
    worker: int, job: int, replies: int, folder: str, confinement: _Confinement | None
) -> NoReturn:
    try:
        os.setpgid(0, 0)
        if kernel.architecture() is not None:
            kernel.call("prctl", kernel.PR_SET_PDEATHSIG, kernel.SIGKILL)
            kernel.call("prctl", kernel.PR_SET_DUMPABLE, 0)
        if os.getppid() == worker:
            with open(job, "rb", buffering=0) as stream:
                request = stream.readall()
            if replies != seccomp.CHANNEL:
                os.dup2(replies, seccomp.CHANNEL)
                os.close(replies)
            startup.close_standard_streams()
            write = functools.partial(os.write, seccomp.CHANNEL)
            child.run(request, folder, write, confinement.apply if confinement else None)
    finally:
        os._exit(1)
