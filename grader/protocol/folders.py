"""Walk, measure and empty a working folder. Students' code made what is in it, so no link is
followed and no depth is taken on trust. Both the grader and the worker use this module."""

import errno
import os
import stat
from collections.abc import Iterator

ROOM_BYTES = 20_000_000
ROOM_FILES = 1000
MARK = "grader-work"
"""Part of the path of every working folder."""


def for_streams(folder: str) -> str:
    """The place beside a working folder for the files behind standard input and output."""
    return os.path.join(os.path.dirname(folder), "streams")


def _literal(path: str) -> str:
    """Spell a local path so that Windows takes very long names, and those that end in a dot."""
    return f"\\\\?\\{path}" if os.name == "nt" and not path.startswith("\\\\") else path


def walk(top: str) -> Iterator[tuple[str, os.stat_result]]:
    """Yield everything beneath `top` by its path from there, each folder before its contents."""
    waiting = [("", _literal(top))]
    while waiting:
        folder, path = waiting.pop()
        with os.scandir(path) as entries:
            for entry in entries:
                try:
                    # On Windows, `entry.stat` does not see a file grow until it is closed.
                    status = os.lstat(entry.path)
                except FileNotFoundError:  # The code is still running, and has removed it.
                    continue
                yield folder + entry.name, status
                if stat.S_ISDIR(status.st_mode):
                    waiting.append((f"{folder}{entry.name}/", entry.path))


def _size(status: os.stat_result) -> int:
    """The bytes that count against the quota.

    A folder's own size differs between file systems, so it does not count.
    """
    return 0 if stat.S_ISDIR(status.st_mode) else status.st_size


class Quota:
    """How much a folder may hold: a copy of all that it has now, and some room besides.

    No file system offers an ordinary user a quota, so whoever holds this has to keep asking.
    """

    def __init__(self, folder: str) -> None:
        self._folder = folder
        sizes = [_size(status) for _, status in walk(folder)]
        self.most_bytes = 2 * sum(sizes) + ROOM_BYTES
        self._most_files = 2 * len(sizes) + ROOM_FILES

    def is_exceeded(self) -> bool:
        total = 0
        try:
            for count, (_, status) in enumerate(walk(self._folder), 1):
                total += _size(status)
                if total > self.most_bytes or count > self._most_files:
                    return True
        except (FileNotFoundError, NotADirectoryError):
            return False  # A folder went while we looked.
        except OSError as error:
            # A folder that is too deep or has no rights could hide anything. Windows has no such
            # rights, and gives this error for a folder that is being removed.
            return os.name != "nt" and error.errno != errno.ENOMEM
        return False


def empty(top: str) -> None:
    """Remove all that is in a folder, once no student's code is running there.

    Inner folders are moved to the top first, as `shutil.rmtree` gives up on very deep ones.
    """
    top = _literal(top)
    while entries := list(os.scandir(top)):
        for entry in entries:
            if entry.is_dir(follow_symlinks=False):
                _dissolve(entry.path, top)
            else:
                os.unlink(entry.path)


def _dissolve(folder: str, top: str) -> None:
    os.chmod(folder, stat.S_IRWXU)
    for entry in list(os.scandir(folder)):
        if entry.is_dir(follow_symlinks=False):
            os.chmod(entry.path, stat.S_IRWXU)
            os.rename(entry.path, os.path.join(top, os.urandom(8).hex()))
        else:
            os.unlink(entry.path)
    os.rmdir(folder)
