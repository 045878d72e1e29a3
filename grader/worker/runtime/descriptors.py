"""Put real files behind descriptors 0 and 1, for code that goes round `sys.stdin` or `stdout`."""

import contextlib
import os

_ON_WINDOWS = getattr(os, "O_BINARY", 0) | getattr(os, "O_TEMPORARY", 0)


def attach(descriptor: int, folder: str, data: bytes = b"") -> int:
    """Make the descriptor a nameless file that holds `data`. Returns another that reads it."""
    # Windows keeps the name until the file is closed, so there it must lie outside the folder.
    path = os.path.join(os.path.dirname(folder) if _ON_WINDOWS else folder, os.urandom(8).hex())
    with contextlib.suppress(OSError):  # Code that used `open(0)` has closed it already.
        os.close(descriptor)
    # WebAssembly has no `dup2`, but hands out the number that was closed last.
    opened = os.open(path, os.O_RDWR | os.O_CREAT | _ON_WINDOWS, 0o600)
    if opened != descriptor and hasattr(os, "dup2"):
        os.dup2(opened, descriptor)
        os.close(opened)
    other = os.open(path, os.O_RDWR | _ON_WINDOWS)
    while data:
        data = data[os.write(other, data) :]
    if not _ON_WINDOWS:
        os.unlink(path)
    return other
