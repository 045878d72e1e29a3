"""Decide what a job's working folder holds, given the student's files and the teacher's."""

from collections.abc import Collection
from itertools import takewhile

from grader.protocol.job import Job


def _shared_ending(one: str, other: str) -> int:
    """How many parts two paths share at their ends."""
    pairs = zip(one.lower().split("/")[::-1], other.lower().split("/")[::-1], strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


def teachers_file(name: str, given: Collection[str]) -> str:
    """The teacher's file of which a student's is a copy, or nothing.

    Data is known by its name alone, in any case, as on the disks of Macs and PCs. A module must
    have the teacher's whole path, since a student's own `utils.py` is no copy of `shapes/utils.py`.
    """
    ending = "/" + name.rpartition("/")[2].lower()
    alike = [each for each in given if f"/{each}".lower().endswith(ending)]
    if name.endswith(".py"):
        alike = [each for each in alike if f"/{name}".endswith(f"/{each}")]
        alike = [each for each in alike if each != "__init__.py"]
    return max(alike, key=lambda each: (_shared_ending(name, each), -len(each)), default="")


def contents(job: Job) -> dict[str, bytes]:
    """The files to lay, by their paths. Where two cannot both be there, the first one wins."""
    chosen = {name: data for name, data in job.files.items() if name == job.chosen_file}
    laid = chosen | {name: data for name, data in job.given.items() if name not in chosen}
    for name, data in (*job.files.items(), *job.data.items()):
        original = teachers_file(name, job.given)
        laid.setdefault(name, job.given[original] if original else data)
    return laid
