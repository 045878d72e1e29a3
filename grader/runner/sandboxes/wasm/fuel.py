"""Turn a guest's fuel into the CPU seconds that limits are written in, and ration it.

A unit of fuel is about one WebAssembly instruction, so it counts the same on every machine.
"""

from typing import Any

from grader.runner.attempt import SHORTEST_STATEMENT_SECONDS, SLICE_TOLERANCE, STATEMENT_SHARE

FUEL_PER_SECOND = 60_000_000_000
"""docs/wasm.md has the measurements behind this."""
CLOCK_FUEL = FUEL_PER_SECOND // 200_000
"""The price of reading this clock. If that were free, waiting for it would take very long."""
# Work that the host does for a guest, such as reading a clock or a file, burns next to no fuel.
# So real CPU time counts too, but only when it is far beyond what the fuel would explain.
_MOST_REAL_SECONDS_PER_SECOND = 30
_FREE_REAL_SECONDS = 0.1
_STARTING_SECONDS = 5
"""For what a guest does before it is ready, such as importing pytest. This is not charged."""


class Gauge:
    """One guest's clock. The tank is filled again at each reply, for what comes next."""

    def __init__(self, job: dict[str, Any]) -> None:
        self._job = job
        self._at_reply = self._real_seconds = 0.0
        self._loading_seconds: float | None = None
        # A process runs on after a timeout, but a guest has to be replaced. Reading the source
        # again is therefore our cost and not the student's.
        self._first_charged = b"ready" if job["describe"] else b"source"
        self._charging = False
        self.tank = max(self._fuel_for(b""), _STARTING_SECONDS * FUEL_PER_SECOND)

    def seconds(self, fuel_left: int | None = None) -> float:
        """Without `fuel_left`, which is unknown while the guest runs, the least it can be."""
        if not self._charging:
            return 0
        burnt = 0 if fuel_left is None else (self.tank - fuel_left) / FUEL_PER_SECOND
        real = (self._real_seconds - _FREE_REAL_SECONDS) / _MOST_REAL_SECONDS_PER_SECOND
        return self._at_reply + max(burnt, real)

    def add_real(self, cpu_seconds: float) -> None:
        self._real_seconds += cpu_seconds

    def refill(self, tag: bytes, fuel_left: int) -> None:
        self._at_reply, self._real_seconds = self.seconds(fuel_left), 0
        self._charging |= tag == self._first_charged
        if tag == b"loading" and self._loading_seconds is None:
            self._loading_seconds = self._at_reply
        self.tank = self._fuel_for(tag)

    def _fuel_for(self, tag: bytes) -> int:
        """The most that `Attempt` could allow before the next reply.

        A forged tag gains nothing, since `Attempt` reads the clock and applies the limits itself.
        """
        limits, loading = self._job["limits"], self._loading_seconds
        whole_case, allowance = limits["case_cpu_seconds"], limits["submission_cpu_seconds"]
        if loading is None and self._job["describe"]:
            seconds = max(SHORTEST_STATEMENT_SECONDS, min(whole_case, allowance * STATEMENT_SHARE))
        elif loading is None or tag == b"reloading":
            # A top level that has finished once has room to be slower the next time.
            seconds = max(SHORTEST_STATEMENT_SECONDS, whole_case) + 2 * (loading or self._at_reply)
        else:
            seconds = min(self._job["slice_seconds"], allowance + limits["free_cpu_seconds"])
            seconds *= SLICE_TOLERANCE
        return min(round(seconds * FUEL_PER_SECOND), 2**62)
