"""Notice when code needs what Linux has and the guest lacks, even if it catches the error."""

import errno
import sys
from collections.abc import Callable, Collection
from types import CodeType, ModuleType
from typing import Any

from grader.protocol.kinds import Lack
from grader.worker.wasm import library

_OURS = __file__.partition("/worker/")[0]
# Such code often tries for a module and does without. An error that it lets out is seen later.
_NOT_THE_STUDENTS = (f"{library.FOLDER}/", "<frozen ", library.PACKAGES, _OURS)
_NOT_ON_LINUX = {"msilib", "msvcrt", "nt", "winreg", "winsound", "_winapi", "_scproxy"}
_ONLY_ON_LINUX = {
    "os": "dup2 get_terminal_size getegid geteuid getgid getloadavg getlogin getpgid getpgrp "
    "getppid getrandom getuid pipe sched_getaffinity statvfs umask",
    "signal": "alarm getitimer pause pthread_kill setitimer ITIMER_PROF ITIMER_REAL ITIMER_VIRTUAL",
    "socket": "gethostname",
    "time": "tzset CLOCK_PROCESS_CPUTIME_ID CLOCK_THREAD_CPUTIME_ID",
}
_DEVICES = ("/dev/null", "/dev/stdin", "/dev/stdout", "/dev/urandom")
_TOO_LARGE_TO_HOLD = ("index-sized integer", "is too long", "are too long", "is too large")
_TOO_WIDE = ("C ssize_t", "C long", "C unsigned long", "sys.maxsize", "too many items")
_USUAL_RECURSION_LIMIT = 1010
_TOOL = 4  # Python has given this number to no debugger or profiler.
_SIGNS = (
    ImportError,
    AttributeError,
    RuntimeError,
    OverflowError,
    ValueError,
    FileNotFoundError,
    PermissionError,
)


class Lacks:
    def __init__(self, reply: Callable[[str], None]) -> None:
        self._reply = reply
        self._told: set[str] = set()
        self.standard: Collection[str] = ()
        """The standard modules of the grader's own Python, which may be older."""
        self.is_on_windows = False

    def watch(self) -> None:
        def raised(code: CodeType, offset: int, error: BaseException) -> None:
            if isinstance(error, _SIGNS) and not code.co_filename.startswith(_NOT_THE_STUDENTS):
                self._examine(error)

        monitoring: Any = vars(sys)["monitoring"]
        monitoring.use_tool_id(_TOOL, "grader")
        monitoring.register_callback(_TOOL, monitoring.events.RAISE, raised)
        monitoring.set_events(_TOOL, monitoring.events.RAISE)

    def _examine(self, error: BaseException) -> None:
        if type(error).__module__ != "builtins" or not self.standard:  # Empty while starting.
            return
        message = error.args[0] if error.args and type(error.args[0]) is str else ""
        if isinstance(error, OverflowError) and message.endswith(_TOO_LARGE_TO_HOLD):
            raise MemoryError  # On Linux, a size of over 32 bits gets as far as asking for memory.
        if (lack := self._lack(error, message)) and lack not in self._told:
            self._reply(f'lacking {{"name": "{lack}"}}\n')
            self._told.add(lack)

    def _lack(self, error: BaseException, message: str) -> str:
        if isinstance(error, ModuleNotFoundError):
            name = str(error.name).partition(".")[0]
            is_standard = name in self.standard or name in sys.stdlib_module_names
            # A misspelling, such as `os.paths`, is missing on Linux too.
            return name if is_standard and name == error.name and name not in _NOT_ON_LINUX else ""
        if isinstance(error, ImportError):
            return _attribute(error.name, getattr(error, "name_from", ""))
        if isinstance(error, AttributeError):
            is_module = type(error.obj) is ModuleType
            return _attribute(vars(error.obj).get("__name__"), error.name) if is_module else ""
        if isinstance(error, FileNotFoundError):
            return str(error.filename) if error.filename in _DEVICES else ""
        if isinstance(error, PermissionError):  # The sandbox's own refusals have another number.
            is_held = self.is_on_windows and error.errno == errno.EACCES and error.filename
            return Lack.MOVING_OPEN_FILES if is_held else ""
        if isinstance(error, RecursionError):
            is_early = sys.getrecursionlimit() > _USUAL_RECURSION_LIMIT
            return Lack.DEEP_STACK if is_early and message.startswith("Stack overflow") else ""
        if message == "can't start new thread":
            return Lack.THREADS
        return Lack.WIDE_SIZES if any(sign in message for sign in _TOO_WIDE) else ""


def _attribute(module: str | None, name: str | None) -> str:
    return f"{module}.{name}" if name in _ONLY_ON_LINUX.get(module or "", "").split() else ""
