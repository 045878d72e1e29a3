"""Turn a guest's fuel into the CPU seconds that limits are written in, and ration it.

A unit of fuel is about one WebAssembly instruction, so it counts the same on every machine.
"""

from grader.protocol.budget import Budget, Phase
from grader.protocol.request import Request

FUEL_PER_SECOND = 60_000_000_000
"""Chosen from 22 small programs. One second on Linux took 14 to 42 billion for ordinary code, up to
128 for bulk copying, and up to 2,400 for searching long strings. It lasts about five real ones."""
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

    def __init__(self, request: Request) -> None:
        self._request, self._budget = request, Budget(request.limits)
        self._at_reply = self._real_seconds = 0.0
        self._loading_seconds: float | None = None
        # A process runs on after a timeout, but a guest has to be replaced. Reading the source
        # again is therefore our cost and not the student's.
        self._first_charged = b"ready" if request.is_first else b"source"
        self._charging = False
        self.tank = max(self._fuel_for(b""), _STARTING_SECONDS * FUEL_PER_SECOND)

    def seconds(self, fuel_left: int | None = None) -> float:
        """The guest's time so far.

        Without `fuel_left`, which is unknown while the guest runs, the least it can be.
        """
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
        if self._loading_seconds is None:
            phase = Phase.FIRST_LOAD if self._request.is_first else Phase.RELOAD
        else:
            phase = Phase.RELOAD if tag == b"reloading" else Phase.CASE
        loading = self._loading_seconds or self._at_reply
        seconds = self._budget.between_replies(phase, self._request.slice_seconds, loading)
        return min(round(seconds * FUEL_PER_SECOND), 2**62)
