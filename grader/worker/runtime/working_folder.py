"""The working folder as the worker sees it: what it held at first, and putting that back."""

import contextlib
import functools
import gc
import io
import json
import os
import posixpath
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import compress
from typing import Any

from grader.protocol import folders
from grader.worker import audit

Contents = dict[str, bytes | None]
"""Files by their paths in the working folder. A folder has no bytes."""
_FILE_EVENTS = """
    open os.chdir os.link os.mkdir os.remove os.rename os.rmdir os.symlink os.truncate
    sqlite3.connect
"""
_HOLDING_BACK = (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)
_open = open  # A student's code may replace the built-in.


class WorkingFolder:
    def __init__(self, top: str) -> None:
        self.top = top
        self.home = ""
        """The folder of the graded file, in which its code starts."""
        self.quota: folders.Quota
        self.first: Contents = {}
        self.given: dict[str, bytes] = {}
        self.touched = False
        """Code has used a file. Until then there is nothing to look for, which saves much time."""
        self._may_hold_back = False
        """Code has opened a file for writing. Looking for such files is slow."""

    def take_stock(self, given: Iterable[str]) -> None:
        """Read what the grader has laid. `given` names the teacher's files, at the top."""
        self.quota, self.first = folders.Quota(self.top), self.contents()
        self.given = {name: self.first.get(name) or b"" for name in given}

    def path(self, name: str) -> str:
        return os.path.join(self.top, *name.split("/")) if name else self.top

    def from_home(self, name: str) -> str:
        """The whole path of a file that is named from the graded file's folder."""
        return self.path(posixpath.join(self.home, name))

    def enter(self, entry: str) -> None:
        """Start beside the graded file, where its code finds the teacher's files too."""
        if (home := posixpath.dirname(entry)) in self.first:
            self.home = home
            for name, data in self.given.items():
                with contextlib.suppress(OSError):  # The student has a file there.
                    self.write(name, data, mode="xb")
            self.first = self.contents()
        os.chdir(self.path(self.home))
        os.environ.update(
            dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR"), self.top), USER="student"
        )
        if tempfile := sys.modules.get("tempfile"):
            vars(tempfile)["tempdir"] = self.top
        for name in {"chmod", "fchmod", "utime"} & vars(os).keys():
            setattr(os, name, _WithoutEffect(getattr(os, name), self.holds))
        audit.listen(_FILE_EVENTS.split(), self._notice)

    def _notice(self, event: str, arguments: tuple[Any, ...]) -> None:
        caller = sys._getframe(1).f_back
        file = caller.f_code.co_filename if caller else ""
        self.touched |= "<frozen importlib" not in file
        if event == "open" and file != __file__:
            self._may_hold_back |= not set(str(arguments[1])).isdisjoint("wax+")

    def holds(self, path: Any) -> bool:
        """Whether a path, or an open file's number, seems to lie in the folder."""
        if not isinstance(path, str | bytes | os.PathLike):
            return True
        return (os.path.abspath(os.fsdecode(path)) + os.sep).startswith(self.top + os.sep)

    def write(self, name: str, data: bytes, mode: str = "wb") -> None:
        """Add a file beside the graded one."""
        os.makedirs(os.path.dirname(self.from_home(name)), exist_ok=True)
        with _open(self.from_home(name), mode) as file:
            file.write(data)

    def read(self, name: str) -> bytes:
        with _open(self.path(name), "rb") as file:
            return file.read()

    def contents(self) -> Contents:
        """All that the folder holds at this moment."""
        return {
            name: self.read(name) if stat.S_ISREG(status.st_mode) else None
            for name, status in folders.walk(self.top)
        }

    def differences(self, wanted: Contents) -> Iterator[tuple[str, os.stat_result | None]]:
        """Yield what is not as `wanted` has it: first what is there, and then what is missing."""
        found = dict(folders.walk(self.top))
        for name, status in found.items():
            if name not in wanted or not self._is_as_wanted(name, status, wanted[name]):
                yield name, status
        yield from ((name, None) for name in wanted if name not in found)

    def _is_as_wanted(self, name: str, status: os.stat_result, data: bytes | None) -> bool:
        if data is None:
            return stat.S_ISDIR(status.st_mode)
        if not stat.S_ISREG(status.st_mode) or status.st_size != len(data):
            return False
        # No date can vouch for a file: the clock is coarse, and a renamed file keeps its own.
        return self.read(name) == data

    def restore(self, wanted: Contents | None = None) -> bool:
        """Put the folder back as it was at first, or as `wanted`. Says whether that worked."""
        if not self.touched:
            return True
        wanted = wanted or self.first
        try:
            if self._may_hold_back:  # A file that was left open would be written in a later case.
                flush_open_files()
            wrong = list(self.differences(wanted))
            for name, status in reversed(wrong):
                if status:
                    (os.rmdir if stat.S_ISDIR(status.st_mode) else os.unlink)(self.path(name))
            for name in sorted(name for name, _ in wrong if name in wanted):
                _make(self.path(name), wanted[name])
            os.chdir(self.path(self.home))
        except MemoryError:
            raise
        except Exception:  # The code has taken our rights, or has replaced what we use.
            return False
        return True

    def is_full(self) -> bool:
        return self.touched and self.quota.is_exceeded()

    def without_paths(self, reply: str) -> str:
        """Take out the folder's path, which differs from run to run and tells a student nothing."""
        if folders.MARK in reply:
            for path, stand_in in _stand_ins(self.top, self.path(self.home)):
                reply = reply.replace(path, stand_in)
        return reply


def _make(path: str, data: bytes | None) -> None:
    if data is None:
        os.mkdir(path)
        return
    with _open(path, "xb") as file:
        file.write(data)


def flush_open_files() -> None:
    """Write out what is still held back for any file, as Python does when it exits."""
    objects = gc.get_objects()
    # A loop over them all would take longer than most programs do.
    for file in compress(objects, map(_HOLDING_BACK.__contains__, map(type, objects))):
        with contextlib.suppress(OSError, ValueError, RuntimeError):
            file.flush()


class _WithoutEffect:
    """Stands for `os.chmod` or `os.utime`, which `shutil.copy` and `Path.touch` call.

    Landlock does not cover modes or times, so the kernel has to refuse these calls everywhere.
    In the folder they succeed, if the file is there, and do nothing.
    """

    def __init__(self, real: Callable[..., None], is_inside: Callable[[object], bool]) -> None:
        self._real, self._is_inside = real, is_inside

    def __call__(self, path: Any, *more: object, **options: Any) -> None:
        if self._is_inside(path):
            os.stat(path, dir_fd=options.get("dir_fd"))
        else:
            self._real(path, *more, **options)


@functools.cache
def _stand_ins(top: str, home: str) -> list[tuple[str, str]]:
    """Each spelling that a path has in a reply, which may hold JSON or a `repr` within JSON."""

    def escaped(text: str) -> str:
        return json.dumps(text)[1:-1]

    paths = {home + os.sep: "", home: "."}
    for folder in (top, os.path.dirname(top)):
        paths.setdefault(folder, "/".join(os.path.relpath(folder, home).split(os.sep)))
    return [
        (spelling, stand_in)
        for path, stand_in in paths.items()
        for spelling in dict.fromkeys(
            (escaped(escaped(path)), escaped(repr(path)[1:-1]), escaped(path))
        )
    ]
