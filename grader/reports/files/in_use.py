"""Find the files that another program holds open, which Windows does not let anyone replace."""

import errno
import os
import sys
import time
from collections.abc import Iterable
from pathlib import Path

from grader.common.errors import InputError
from grader.common.text import listed

# A virus scanner or an indexer holds a new file for a moment, which is no reason to stop.
_PAUSES_SECONDS = (0.1, 0.4)
_MOST_NAMES = 5

if sys.platform == "win32":
    import _winapi

    _DELETE_ACCESS = 0x10000
    _SHARING_VIOLATION = 32

    def _is_held(path: Path) -> bool:
        """Ask for the right to move the file, shared with nobody."""
        try:
            handle = _winapi.CreateFile(
                str(path), _DELETE_ACCESS, 0, 0, _winapi.OPEN_EXISTING, 0, 0
            )
        except OSError as error:
            return error.winerror == _SHARING_VIOLATION
        _winapi.CloseHandle(handle)
        return False

else:

    def _is_held(path: Path) -> bool:
        """A Windows disk, under WSL or on a network, refuses what the file's mode allows."""
        try:
            os.close(os.open(path, os.O_RDWR))
        except OSError as error:
            return error.errno in (errno.EACCES, errno.EBUSY) and os.access(path, os.W_OK)
        return False


def refuse(paths: Iterable[Path]) -> None:
    """Raise if any of these is held, naming them."""
    held = [path for path in paths if os.path.isfile(path) and _is_held(path)]
    for seconds in _PAUSES_SECONDS:
        if held:
            time.sleep(seconds)
            held = list(filter(_is_held, held))
    if held:
        verb, pronoun = ("is", "it") if len(held) == 1 else ("are", "them")
        raise InputError(
            f"{listed(list(map(str, held)), _MOST_NAMES)} {verb} open in another program, so no "
            f"result was changed. Close {pronoun}, then grade again."
        )
