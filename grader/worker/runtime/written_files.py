"""Report the files that a case wrote, for the `files` check."""

import base64
import hashlib
import posixpath
import stat
from typing import Any

from grader.common.text import shorten
from grader.worker.runtime.working_folder import WorkingFolder, flush_open_files

MOST_FILES = 1000
LONGEST_NAME = 200


def report(folder: WorkingFolder, room: int) -> list[dict[str, Any]]:
    """The fields of each `WrittenFile`. The smallest files have their content, `room` in all.

    The worker is not told which files the reference wrote, since that is part of the answer.
    """
    flush_open_files()
    if folder.is_full():
        return []
    removed, sizes = [], {}
    for name, status in folder.differences(folder.first):
        if status and stat.S_ISREG(status.st_mode):
            sizes[name] = status.st_size
        elif folder.first.get(name) is not None:
            removed.append(name)
    found: list[dict[str, Any]] = [{"name": _named(folder, x), "removed": True} for x in removed]
    for name in sorted(sizes, key=lambda name: (sizes[name], name)):
        data = folder.read(name)
        room -= len(data)
        found.append(
            {
                "name": _named(folder, name),
                "size_bytes": len(data),
                "digest": hashlib.sha256(data).hexdigest(),
                "content": base64.b64encode(data).decode() if room >= 0 else "",
            }
        )
    return sorted(found[:MOST_FILES], key=lambda fields: fields["name"])


def _named(folder: WorkingFolder, name: str) -> str:
    return shorten(posixpath.relpath(f"/{name}", f"/{folder.home}"), LONGEST_NAME)
