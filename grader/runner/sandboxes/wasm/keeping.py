"""Keep built guests. They are native code, so they lie where only the user can write."""

import contextlib
import os
import shutil
import sqlite3
import sys
import time
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

from grader.common.errors import InputError

VARIABLE = "GRADER_WASM_CACHE"
REMEDY = f"Set {VARIABLE} to a folder of your own."
_MOST_KEPT = 4
_WRITABLE_BY_OTHERS = 0o022
_LEAST_SECONDS_KEPT = 24 * 60 * 60


def _usual_folder() -> Path:
    system: str = sys.platform
    if system == "darwin":
        return Path.home() / "Library" / "Caches"
    if system == "win32":
        return Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData" / "Local")
    named = Path(os.environ.get("XDG_CACHE_HOME", ""))
    return named if named.is_absolute() else Path.home() / ".cache"


def _is_private(path: Path) -> bool:
    if not hasattr(os, "getuid"):  # Windows keeps each user's own folders private.
        return True
    status = path.stat()
    return status.st_uid == os.getuid() and not status.st_mode & _WRITABLE_BY_OTHERS


def folder() -> Path:
    chosen = os.environ.get(VARIABLE)
    path = Path(chosen).expanduser().resolve() if chosen else _usual_folder() / "grader" / "wasm"
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not _is_private(path):
        raise InputError(f"{path}: other users can change the sandbox that is kept here. {REMEDY}")
    return path


def _name(key: str, file: Path) -> str:
    """The name under which a guest is kept.

    The name holds a checksum, so that one renaming stores both.
    """
    checksum = 0
    with file.open("rb") as stream:
        while chunk := stream.read(1 << 20):
            checksum = zlib.crc32(chunk, checksum)
    return f"{key}-{checksum:08x}.guest"


def find(home: Path, key: str) -> Path | None:
    """A guest that is whole and that nobody else could have changed."""
    for file in home.glob(f"{key}-*.guest"):
        with contextlib.suppress(OSError):
            if _is_private(file) and file.name == _name(key, file):
                return file
    return None


@contextlib.contextmanager
def turn(home: Path, waiting: Callable[[], None]) -> Iterator[None]:
    """Wait until no other process is building.

    One build at a time. SQLite's lock works on every system, and ends with its process.
    """
    with contextlib.closing(sqlite3.connect(home / "lock", timeout=0.5)) as lock:
        while True:
            try:
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.Error as error:
                # Any other error means no lock. That wastes work, but spoils nothing.
                if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                    waiting()
                    continue
            else:
                for interrupted in home.glob("building-*"):
                    shutil.rmtree(interrupted, ignore_errors=True)
            break
        yield


def store(home: Path, key: str, built: Path) -> Path:
    built.chmod(0o600)
    kept = built.replace(home / _name(key, built))
    with contextlib.suppress(OSError):
        newest_first = sorted(home.glob("*.guest"), key=os.path.getmtime, reverse=True)
        for place, file in enumerate(newest_first):
            is_old = time.time() - file.stat().st_mtime > _LEAST_SECONDS_KEPT
            if file != kept and (file.name.startswith(key) or (is_old and place >= _MOST_KEPT)):
                file.unlink()
    return kept
