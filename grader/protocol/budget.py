"""The whole policy on time: what a submission may use, what is free, and how the rest is shared.

Seconds are CPU seconds, with waiting converted at `wait_rate`. Nothing here reads a clock.
"""

from enum import Enum, auto

from grader.protocol.job import Limits

# A process may overrun its slice by this factor, because clocks are read only now and then.
SLICE_TOLERANCE = 1.05
# One top-level statement may use this share of the time that is left, so that a few endless demo
# loops leave time for the cases.
STATEMENT_SHARE = 1 / 4
SHORTEST_STATEMENT_SECONDS = 0.2
# Running the top level again is our choice, so it is free, up to this many times the submission's
# own time. Half is for a fresh module in each case, and half is kept for starting new processes.
FREE_RELOADING = 2
SHORTEST_SLICE_SECONDS = 0.004
# When the first round uses up the submission's time, quick cases that it did not reach still get
# a chance. That may take the first share of the time again, and one case the second.
LAST_CHANCE_SHARE = 1 / 2
LAST_CHANCE_SLICE_SHARE = 1 / 32
# The second round splits this share of what is left between the cases not yet tried.
SECOND_ROUND_SHARE = 1 / 3
# Each later round's slice is at least this many times the last one's.
SLICE_GROWTH = 4


class Phase(Enum):
    """What a process is doing between two replies."""

    FIRST_LOAD = auto()
    """A statement of the top level, in the job's first run of it."""
    RELOAD = auto()
    """Any later run of the top level."""
    CASE = auto()


class Budget:
    """One submission's allowance of time, over all its processes."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self.total = self.left = limits.submission_cpu_seconds
        self.wait_rate = limits.submission_cpu_seconds / limits.submission_wait_seconds
        self.reloading = FREE_RELOADING * self.total
        self.longest_slice = limits.case_cpu_seconds
        # What the present process has earned, and is given back when it ends.
        self._free_for_cases = self._free_for_reloading = 0.0

    # Sharing the time between the cases.

    def give_last_chance(self) -> None:
        self.left = self.total * LAST_CHANCE_SHARE
        self.longest_slice = min(self.longest_slice, self.total * LAST_CHANCE_SLICE_SHARE)

    def short_slice(self, cases: int) -> float:
        """A case's time in the second round, when so many are still to be tried."""
        share = max(SHORTEST_SLICE_SECONDS, self.left * SECOND_ROUND_SHARE / cases)
        return min(share, self.longest_slice)

    def longer_slice(self, last: float, cases: int) -> float:
        """A case's time in a later round."""
        return min(max(SLICE_GROWTH * last, self.left / cases), self.longest_slice)

    @property
    def ran_out(self) -> bool:
        return self.left <= 0 or self.longest_slice < self._limits.case_cpu_seconds

    @property
    def case_wait_seconds(self) -> float:
        """How long one case may sleep, by the wall clock."""
        return self._limits.case_cpu_seconds / self.wait_rate

    @property
    def for_fresh_modules(self) -> float:
        """What a process may spend on loading the module again for each case."""
        return self.reloading - self.total

    # Keeping one process to its time.

    def between_replies(self, phase: Phase, slice_seconds: float, loading_seconds: float) -> float:
        """How long a process may go without a reply. `loading_seconds` is what its load took."""
        whole_case = self._limits.case_cpu_seconds
        if phase is Phase.CASE:
            return min(slice_seconds, self.total + self._limits.free_cpu_seconds) * SLICE_TOLERANCE
        if phase is Phase.RELOAD:
            # The top level has finished once already, so it has room to be slower this time.
            return max(SHORTEST_STATEMENT_SECONDS, whole_case) + 2 * loading_seconds
        return max(SHORTEST_STATEMENT_SECONDS, min(whole_case, self.left * STATEMENT_SHARE))

    def for_process(self, phase: Phase) -> float:
        """What the process may cost in all, counting what is about to be given back."""
        coming = self.reloading if phase is Phase.RELOAD else self._limits.free_cpu_seconds
        return self.left + self._free_for_cases + self._free_for_reloading + coming

    def forgive_cases(self, finished: int, in_all: int, measured: float, margin: float) -> None:
        """Give newly `finished` cases their free time, so that many slowish ones can all finish.

        They took `measured` seconds, of which `margin` may belong to a neighbouring case. The
        process has run `in_all` cases.
        """
        each = self._limits.free_cpu_seconds
        if finished and each:
            given = self._free_for_cases + min(measured, finished * each + margin)
            self._free_for_cases = min(given, in_all * each)

    def forgive_start(self, finished: int) -> None:
        """Pay for a process that we chose to end, out of all the free time of its cases."""
        self._free_for_cases = finished * self._limits.free_cpu_seconds

    def forgive_reload(self, claimed: float) -> None:
        """Take the worker's word for what a reload cost, as far as the allowance goes."""
        free = max(0, min(claimed, self.reloading))
        self.reloading -= free
        self._free_for_reloading += free

    def charge_process(self, cost: float) -> None:
        self.left -= max(0, cost - self._free_for_cases - self._free_for_reloading)
        self._free_for_cases = self._free_for_reloading = 0.0
