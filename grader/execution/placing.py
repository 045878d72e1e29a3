"""Decide what a job's working folder holds, given the student's files and the teacher's."""

import os
from collections.abc import Collection


def _shared_ending(one: str, other: str) -> int:
    """How many parts two paths share at their ends."""
    return len(os.path.commonprefix([one.split("/")[::-1], other.split("/")[::-1]]))


def teachers_file(name: str, given: Collection[str]) -> str:
    """The teacher's file of which a student's is a copy, or nothing.

    Data is known by its name alone. A module must have the teacher's whole path, since a student's
    own `utils.py` is no copy of `shapes/utils.py`.
    """
    alike = [each for each in given if _shared_ending(name, each)]
    if name.endswith(".py"):
        alike = [each for each in alike if f"/{name}".endswith(f"/{each}")]
        alike = [each for each in alike if each != "__init__.py"]
    return max(alike, key=lambda each: (_shared_ending(name, each), -len(each)), default="")
