"""What a sandbox protects, for the report and for run.json."""

import sys
from dataclasses import dataclass

from grader.execution.worker import optional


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
            "memory_limit": self.confined or (sys.platform == "linux" and bool(optional.resource)),
        }
