"""Find out which protections this machine has, and refuse to do without them in silence."""

import sys
from dataclasses import dataclass

from grader.errors import InputError
from grader.execution import processes
from grader.execution.worker import kernel

UNCONFINED_WARNING = "running unconfined: the code can read the answers and change your files."


@dataclass(frozen=True)
class Protections:
    landlock_abi: int
    """0 when submissions are not confined."""

    @property
    def confined(self) -> bool:
        return self.landlock_abi > 0

    def record(self) -> dict[str, object]:
        """For run.json."""
        return {
            "confined": self.confined,
            "landlock_abi": self.landlock_abi,
            "seccomp": self.confined,
            # macOS has the limit but does not enforce it.
            "memory_limit": self.confined or (sys.platform == "linux" and bool(kernel.resource)),
        }


def obstacle() -> str:
    """Why submissions cannot be confined here, or nothing if they can."""
    if not processes.can_fork():
        return "it needs Linux, with fork and /proc"
    if kernel.architecture() is None:
        return "it needs 64-bit Python on an x86-64 or ARM64 processor"
    if not kernel.landlock_abi():
        return "this kernel has no Landlock, which came in Linux 5.13"
    if not kernel.has_seccomp():
        return "this kernel has no seccomp filters"
    return ""


def choose(unconfined: bool) -> Protections:
    if unconfined:
        return Protections(0)
    if reason := obstacle():
        raise InputError(
            f"Students' code cannot be confined here: {reason}. Grade in WSL 2 or on a Linux "
            "machine, or pass --unconfined if you trust the code with your files."
        )
    return Protections(kernel.landlock_abi())
