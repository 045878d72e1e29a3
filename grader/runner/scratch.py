"""Keep a working folder on disk, and lay a job's files in it for each process."""

import contextlib
import errno
import functools
import os
import shutil
import sqlite3
import tempfile
import weakref
from collections.abc import Mapping
from pathlib import Path

from grader.protocol import folders

_PREFIX = f"{folders.MARK}-"
_DATES = (946_684_800, 946_684_800)
"""Those of every file that is laid, so that each run sees the same."""
_NAME = "submission"
"""The working folder lies one level down, so that it has the same name in every run."""
_NOT_ON_WINDOWS = frozenset('<>:"|?*\\')
_DEVICES = "\\\\.\\"
_DISK_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EIO, errno.EROFS, errno.EMFILE, errno.ENFILE)


class Scratch:
    """A private folder, for one student's process at a time."""

    def __init__(self) -> None:
        _remove_abandoned(tempfile.gettempdir())
        top = Path(tempfile.mkdtemp(prefix=_PREFIX)).resolve()
        self.remove = weakref.finalize(self, _remove, top, _lock(top))
        self.path = str(top / _NAME)
        self.lay({})

    def lay(self, files: Mapping[str, bytes]) -> None:
        """Leave these files in the folder, and nothing else."""
        for folder in (self.path, folders.for_streams(self.path)):
            try:
                folders.empty(folder)
            except FileNotFoundError:  # It is new, or unconfined code has removed it.
                os.makedirs(folder)
        for name in filter(_is_safe, files):
            try:
                _write(os.path.join(self.path, name), files[name])
            except (OSError, ValueError) as error:
                # A name that this disk cannot hold costs only that file.
                if getattr(error, "errno", None) in _DISK_FAULTS:
                    raise
        os.utime(self.path, _DATES)


def _is_safe(name: str) -> bool:
    """Whether a path stays in the folder, and names an ordinary file there."""
    if os.name == "nt":
        is_device = os.path.abspath(name).startswith(_DEVICES)  # As for `aux.txt`.
        if is_device or not _NOT_ON_WINDOWS.isdisjoint(name):
            return False
    return all(part.strip(". ") for part in name.split("/"))


def _write(path: str, data: bytes) -> None:
    if not os.path.isdir(folder := os.path.dirname(path)):
        os.makedirs(folder)
    with open(path, "xb") as file:
        file.write(data)
    os.utime(path, _DATES)


def _lock(top: Path) -> sqlite3.Connection:
    """Mark a folder as in use. SQLite's lock works on every system, and ends with its process."""
    lock = sqlite3.connect(top / "lock", timeout=0, check_same_thread=False)
    try:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        lock.close()
        raise OSError(errno.EBUSY, f"{top} cannot be locked ({error})") from error
    return lock


def _remove(top: Path, lock: sqlite3.Connection) -> None:
    with contextlib.suppress(OSError):
        folders.empty(str(top / _NAME))
        folders.empty(folders.for_streams(str(top / _NAME)))
    lock.close()
    shutil.rmtree(top, ignore_errors=True)


@functools.cache
def _remove_abandoned(temporary: str) -> None:
    """Remove the folders of this user's runs that were killed."""
    for top in Path(temporary).glob(f"{_PREFIX}*"):
        with contextlib.suppress(OSError):
            is_ours = not hasattr(os, "getuid") or top.lstat().st_uid == os.getuid()
            # A run makes its working folder only once it has the lock.
            if is_ours and not top.is_symlink() and (top / _NAME).is_dir():
                _remove(top, _lock(top))
