"""Put real files behind descriptors 0 and 1, for code that goes round `sys.stdin` or `stdout`."""

import contextlib
import os
import sys

from grader.protocol import folders

_FLAGS = os.O_RDWR | getattr(os, "O_BINARY", 0)
# Windows cannot take the name from an open file, and a WebAssembly guest may be running there.
_KEEPS_NAME = sys.platform in ("win32", "wasi")


def attach(descriptor: int, folder: str, data: bytes = b"") -> int:
    """Make the descriptor a file that holds `data`. Returns another that reads it.

    The file never shows in the working folder.
    """
    if _KEEPS_NAME:
        path = os.path.join(folders.for_streams(folder), str(descriptor))
    else:
        path = os.path.join(folder, os.urandom(8).hex())
    with contextlib.suppress(OSError):  # Code that used `open(0)` has closed it already.
        os.close(descriptor)
    # WebAssembly has no `dup2`, but hands out the number that was closed last.
    opened = os.open(path, _FLAGS | os.O_CREAT | os.O_TRUNC, 0o600)
    if opened != descriptor and hasattr(os, "dup2"):
        os.dup2(opened, descriptor)
        os.close(opened)
    other = os.open(path, _FLAGS)
    while data:
        data = data[os.write(other, data) :]
    if not _KEEPS_NAME:
        os.unlink(path)
    return other
