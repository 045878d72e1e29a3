"""Confine each student's process with Landlock and seccomp."""

from typing import Any

from grader.execution.sandboxes import interpreters
from grader.execution.sandboxes.forking import ForkServer
from grader.execution.sandboxes.protections import Protections
from grader.execution.sandboxes.sandbox import Launcher
from grader.execution.worker.linux import kernel


def obstacle() -> str:
    """Why submissions cannot be confined here, or nothing if they can."""
    if not interpreters.can_fork():
        return "it needs Linux, with fork and /proc"
    if kernel.architecture() is None:
        return "it needs 64-bit Python on an x86-64 or ARM64 processor"
    if not kernel.landlock_abi():
        return "this kernel has no Landlock, which came in Linux 5.13"
    if not kernel.has_seccomp():
        return "this kernel has no seccomp filters"
    return ""


class Linux:
    def __init__(self) -> None:
        self.protections = Protections(kernel.landlock_abi())

    def launcher(self, packages: dict[str, Any], folder: str) -> Launcher:
        return ForkServer(packages | {"folder": folder}, self.protections.landlock_abi)
