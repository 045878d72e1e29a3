"""The teacher's files as a job carries them."""

import hashlib
from collections.abc import Mapping
from functools import cached_property


class GivenFiles(dict[str, bytes]):
    """The teacher's files by their paths.

    All of an exercise's jobs share one of these, so the files are hashed once.
    """

    @cached_property
    def digest(self) -> str:
        each = [(name, hashlib.sha256(data).hexdigest()) for name, data in sorted(self.items())]
        return hashlib.sha256(ascii(each).encode()).hexdigest()


def digest(files: Mapping[str, bytes]) -> str:
    if not files:
        return ""
    return (files if isinstance(files, GivenFiles) else GivenFiles(files)).digest
