"""The one unit of work, a Job, and its Outcome. Both are plain data and hold no machine's paths."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum


@dataclass(frozen=True)
class Limits:
    case_cpu_seconds: float = 2
    submission_cpu_seconds: float = 8
    free_cpu_seconds: float = 0.05
    """This much of each case that returns is not counted against the submission."""
    submission_wait_seconds: float = 20
    memory_megabytes: int = 256
    output_bytes: int = 2000
    result_bytes: int = 1_000_000


@dataclass(frozen=True)
class Job:
    files: Mapping[str, bytes]
    function: str
    file_name: str
    """The file to prefer when several could hold the function."""
    inputs: tuple[str, ...]
    """For each case, encoded: `[[arguments of each call, ...], whether to report them after]`."""
    limits: Limits
    packages: tuple[str, ...] = ()
    chosen_file: str = ""
    """The file to run, when that is not left to the worker."""
    hidden: int = 0
    """How many of the inputs, at the end, are kept from any process that runs the others."""


class Ending(StrEnum):
    RETURNED = "returned"
    RAISED = "raised"
    TIMEOUT = "timeout"
    MEMORY_LIMIT = "memory_limit"
    CRASHED = "crashed"


@dataclass(frozen=True)
class Observation:
    """What happened in one case."""

    ending: Ending
    values: tuple[str, ...] = ()
    """What each call that finished returned, encoded."""
    arguments: tuple[str, ...] = ()
    """Each call's arguments as it left them, encoded, where the case asked for them."""
    error_types: tuple[str, ...] = ()
    """The exception's class, then its bases."""
    message: str = ""
    file: str = ""
    line: int = 0
    output: str = ""
    refused: tuple[str, ...] = ()
    missing_package: str = ""


@dataclass(frozen=True)
class Source:
    """What the worker read from the source, before any of it ran."""

    file: str = ""
    ambiguous: bool = False
    fault: str = ""
    notes: tuple[str, ...] = ()
    fingerprint: str = ""
    stub: bool = False
    recursive: bool = False


@dataclass(frozen=True)
class Loading:
    """What happened when the top level ran."""

    fault: str = ""
    notes: tuple[str, ...] = ()
    failed_import: str = ""
    missing_packages: tuple[str, ...] = ()
    refused: tuple[str, ...] = ()


@dataclass(frozen=True)
class Outcome:
    source: Source
    loading: Loading = field(default_factory=Loading)
    observations: tuple[Observation, ...] = ()
    """One for each input, or none when there is a fault."""

    @property
    def fault(self) -> str:
        return self.source.fault or self.loading.fault


Run = Callable[[Job], Outcome]
"""Runs a job somewhere. Safe to call from many threads; raises GraderFault."""
