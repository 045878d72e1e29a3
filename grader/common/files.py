"""Name, read and write the user's files, with a plain message for each failure."""

import contextlib
import os
import shutil
from pathlib import Path

from grader.common.errors import InputError


def replace(path: Path, content: bytes) -> None:
    """Write the file whole, or not at all."""
    target = path.resolve()
    staged = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        if target.exists() and not target.is_file():
            raise InputError(f"{path} is not an ordinary file. Give a file's name.")
        target.parent.mkdir(parents=True, exist_ok=True)
        staged.write_bytes(content)
        if target.exists():
            shutil.copymode(target, staged)
        os.replace(staged, target)
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror}. Close it, or choose another place."
        ) from None
    finally:
        with contextlib.suppress(OSError):
            staged.unlink()


def shown(path: Path) -> str:
    """The path as the user would type it from here."""
    with contextlib.suppress(ValueError):
        path = Path(os.path.abspath(path)).relative_to(Path.cwd())
    return str(path)


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{shown(path)}: {error.strerror}. Check the path.") from None
