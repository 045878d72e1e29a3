"""Write one of the user's files whole, or not at all."""

import contextlib
import os
import shutil
from pathlib import Path

from grader.common.errors import InputError


def replace(path: Path, content: bytes) -> None:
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
