"""Notice acts that the kernel is about to refuse, so that the student can be told.

This guards nothing. It sees only what goes through Python's audit events.
"""

import os
import sys
from types import FrameType
from typing import Any

_EVENTS = {
    "change": "os.remove os.rename os.rmdir os.mkdir os.chmod os.chown os.utime os.truncate "
    "os.link os.symlink os.setxattr os.removexattr",
    "socket": "socket.__new__ socket.getaddrinfo socket.gethostbyname",
    "process": "subprocess.Popen os.system os.fork os.forkpty os.exec os.posix_spawn os.spawn",
    "signal": "os.kill os.killpg",
    "limits": "resource.setrlimit",
    "read": "open os.listdir os.scandir",
}
_ACTS = {event: act for act, events in _EVENTS.items() for event in events.split()}
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
# These look for source and settings of their own accord.
_QUIET_MODULES = ("importlib._bootstrap", "_frozen_importlib", "linecache", "pdb", "zipimport")


class Refusals:
    def __init__(self, readable: list[str]) -> None:
        self._readable = tuple(readable)
        self._acts: list[str] = []

    def start(self) -> None:
        acts, notice = _ACTS, self._notice

        def hook(event: str, arguments: tuple[Any, ...]) -> None:
            if event in acts:
                notice(event, arguments)

        sys.addaudithook(hook)

    def explain(self, error: BaseException) -> None:
        """Some refused calls raise no audit event, and show only as the error they cause."""
        if self._readable and not self._acts and isinstance(error, PermissionError) and error.errno:
            self._acts.append("other")

    def take(self) -> list[str]:
        acts, self._acts = self._acts, []
        return acts

    def _notice(self, event: str, arguments: tuple[Any, ...]) -> None:
        act = _ACTS[event]
        if event == "os.kill" and arguments[0] == os.getpid():
            return
        if act == "read":
            act = self._file_act(arguments[0] or ".", arguments[2] if event == "open" else 0)
        frame: FrameType | None = sys._getframe(2)
        while frame and "__submission__" not in frame.f_globals:
            if str(frame.f_globals.get("__name__")).startswith(_QUIET_MODULES):
                return
            frame = frame.f_back
        if act and act not in self._acts:
            self._acts.append(act)

    def _file_act(self, target: object, flags: int) -> str:
        if not isinstance(target, str | bytes | os.PathLike):
            return ""
        path = os.path.abspath(os.fsdecode(target))
        if path == os.devnull:
            return ""
        if path.startswith(("/dev/tty", "/dev/pts", "/dev/console")):
            return "terminal"
        if path.startswith("/proc/"):
            return "inspect"
        if flags & _WRITING:
            return "change"
        return "" if path.startswith(self._readable) and "-packages" not in path else "read"
