"""Notice acts that the kernel is about to refuse, so that the student can be told.

This guards nothing. It sees only what goes through Python's audit events.
"""

import os
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

from grader.common.notes import Note
from grader.protocol.kinds import Running
from grader.worker import audit

_EVENTS = {
    Running.REFUSED_CHANGE: "os.remove os.rename os.rmdir os.mkdir os.chmod os.utime os.truncate",
    Running.REFUSED_OTHER: "os.chown os.link os.symlink os.setxattr os.removexattr",
    Running.REFUSED_SOCKET: "socket.__new__ socket.getaddrinfo socket.gethostbyname",
    Running.REFUSED_PROCESS: "subprocess.Popen os.system os.fork os.forkpty os.exec "
    "os.posix_spawn os.spawn",
    Running.REFUSED_SIGNAL: "os.kill os.killpg",
    Running.REFUSED_LIMITS: "resource.setrlimit",
    Running.REFUSED_READ: "open os.listdir os.scandir",
}
_ACTS = {event: act for act, events in _EVENTS.items() for event in events.split()}
# In WebAssembly, O_RDONLY is not zero but one of the bits of O_RDWR.
_WRITING = (os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC) & ~os.O_RDONLY
# These look for source, settings and streams of their own accord.
_QUIET_MODULES = (
    "importlib._bootstrap",
    "_frozen_importlib",
    "linecache",
    "pdb",
    "zipimport",
    "pandas.compat",
    "_pytest",
    "grader.worker.runtime.descriptors",
)


class Refusals:
    def __init__(self, readable: list[str]) -> None:
        self._readable = tuple(readable)
        self._acts: list[Running] = []

    def start(self, is_in_folder: Callable[[object], bool]) -> None:
        self._is_in_folder = is_in_folder
        if self._readable:  # Nothing is refused without confinement.
            audit.listen(_ACTS, self._notice)

    def explain(self, error: BaseException) -> None:
        """Note a refusal that an exception shows.

        Some refused calls raise no audit event, and show only as the error they cause.
        """
        if self._readable and not self._acts and isinstance(error, PermissionError) and error.errno:
            self._acts.append(Running.REFUSED_OTHER)

    def take(self) -> list[Note]:
        acts, self._acts = self._acts, []
        return [Note(act) for act in acts]

    def _notice(self, event: str, arguments: tuple[Any, ...]) -> None:
        act: Running | None = _ACTS[event]
        if event == "os.kill" and arguments[0] == os.getpid():
            return
        if act is Running.REFUSED_CHANGE:
            paths = arguments[: 2 if event == "os.rename" else 1]
            act = None if all(map(self._is_in_folder, paths)) else act
        elif act is Running.REFUSED_READ:
            act = self._file_act(arguments[0] or ".", arguments[2] if event == "open" else 0)
        frame: FrameType | None = sys._getframe(2)
        while frame and "__submission__" not in frame.f_globals:
            if str(frame.f_globals.get("__name__")).startswith(_QUIET_MODULES):
                return
            frame = frame.f_back
        if act and act not in self._acts:
            self._acts.append(act)

    def _file_act(self, target: Any, flags: int) -> Running | None:
        if self._is_in_folder(target):
            return None
        path = os.path.abspath(os.fsdecode(target))
        if path in (os.devnull, "/dev/stdin", "/dev/stdout"):
            return None
        if path.startswith(("/dev/tty", "/dev/pts", "/dev/console")):
            return Running.REFUSED_TERMINAL
        if path.startswith("/proc/"):
            return Running.REFUSED_INSPECT
        if flags & _WRITING:
            return Running.REFUSED_CHANGE
        # site-packages may lie within the standard library's folder, and is not readable with it.
        rests = (path.removeprefix(each) for each in self._readable if path.startswith(each))
        return None if any("-packages" not in rest for rest in rests) else Running.REFUSED_READ
