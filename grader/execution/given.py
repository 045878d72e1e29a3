"""The teacher's files as a job carries them, and the scratch folder where a worker finds them."""

import contextlib
import hashlib
import os
import stat
import tempfile
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

_MODIFIED = 946_684_800
"""Every file's date, so that each run sees the same one and any write shows."""


class GivenFiles(dict[str, bytes]):
    """All of an exercise's jobs share one of these, so the files are hashed once."""

    @cached_property
    def digest(self) -> str:
        each = [(name, hashlib.sha256(data).hexdigest()) for name, data in sorted(self.items())]
        return hashlib.sha256(ascii(each).encode()).hexdigest()


def digest(files: Mapping[str, bytes]) -> str:
    if not files:
        return ""
    return (files if isinstance(files, GivenFiles) else GivenFiles(files)).digest


class Folder:
    """A copy of the files on disk, for one student's process at a time."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files = files
        self._scratch = tempfile.TemporaryDirectory(prefix="grader-", ignore_cleanup_errors=True)
        # One level down, so that the folder has the same name in every run.
        self.path = Path(self._scratch.name).resolve() / "submission"
        self._lay()

    def _lay(self) -> None:
        self.path.parent.mkdir(mode=0o700, exist_ok=True)
        for name, data in sorted(self._files.items()):
            file = self.path / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(data)
            os.utime(file, (_MODIFIED, _MODIFIED))
            file.chmod(stat.S_IREAD)
        self._as_laid = self._state()

    def _state(self) -> dict[Path, tuple[int, int, int]]:
        state = {}
        with contextlib.suppress(OSError):
            for path in self.path.parent.rglob("*"):
                found = path.lstat()
                state[path] = found.st_mode, found.st_size, found.st_mtime_ns
        return state

    def restore(self) -> None:
        """Undo whatever an unconfined process did here."""
        if self._state() != self._as_laid:
            self.remove()
            self._lay()

    def remove(self) -> None:
        self._scratch.cleanup()
