"""What the runner needs from a way of launching the worker."""

from typing import Any, Protocol

from grader.runner.attempt import Child
from grader.runner.sandboxes.protections import Protections


class Launcher(Protocol):
    """Starts one child at a time. The runner keeps it between jobs."""

    def launch(self, request: bytes) -> Child: ...

    def close(self) -> None: ...


class Sandbox(Protocol):
    protections: Protections

    def launcher(self, packages: dict[str, Any], folder: str) -> Launcher:
        """Make a launcher for jobs that need these packages.

        `packages` is what `packages.locate` found.

        `folder` is the working folder, and the only place where a child may write.
        """
