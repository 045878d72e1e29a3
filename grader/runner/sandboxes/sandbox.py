"""A way of launching the worker, and what it protects."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from grader.runner.attempt import Child
from grader.worker.runtime.libraries import resource

LINUX, WASM, NO_SANDBOX = "linux", "wasm", "none"


@dataclass(frozen=True)
class Protections:
    landlock_abi: int
    """0 when Landlock is not used."""
    wasm: bool = False
    wall_clock: bool = False
    """Time is not CPU time, so a busy machine can make a case time out."""

    @property
    def sandbox(self) -> str:
        if self.wasm:
            return WASM
        return LINUX if self.landlock_abi else NO_SANDBOX

    @property
    def confined(self) -> bool:
        return self.sandbox != NO_SANDBOX

    def record(self) -> dict[str, object]:
        """The protections as run.json lists them."""
        return {
            "confined": self.confined,
            "landlock_abi": self.landlock_abi,
            "seccomp": self.sandbox == LINUX,
            # macOS has the limit but does not enforce it.
            "memory_limit": self.confined or (sys.platform == "linux" and bool(resource)),
        }


class Launcher(Protocol):
    """Starts one child at a time. The runner keeps it between jobs."""

    def launch(self, request: bytes) -> Child: ...

    def close(self) -> None: ...


@dataclass(frozen=True)
class Sandbox:
    protections: Protections
    launcher: Callable[[dict[str, Any]], Launcher]
    """Takes the worker's settings: what `packages.locate` found, and the working `folder`."""
