"""Skip the pauses that a program makes for effect, and put its clocks forward instead."""

import _thread
import sys
import time
from collections.abc import Callable
from types import FrameType

_CLOCKS = ("time", "monotonic", "perf_counter")


class Pauses:
    def __init__(self) -> None:
        self._real_sleep = time.sleep
        self._threads = _thread._count()
        self._skipped_seconds = 0.0
        self.skipping = False

    def install(self, sleep: Callable[[float, FrameType], None]) -> None:
        """Send `time.sleep` to a function that is also told the caller, and take over the clocks.

        With the real clocks, a loop that sleeps until a certain time would spin until then.
        """
        vars(time)["sleep"] = lambda seconds: sleep(seconds, sys._getframe(1))
        for name in _CLOCKS:
            setattr(time, name, self._put_forward(getattr(time, name)))

    def _put_forward(self, clock: Callable[[], float]) -> Callable[[], float]:
        # Stored in a class, this is passed `self`, which the real clock would not be.
        return lambda *_: clock() + self._skipped_seconds

    def sleep(self, seconds: float) -> None:
        # Among threads, a pause decides who goes first.
        if self.skipping and _thread._count() <= self._threads:
            self.skip(seconds)
        else:
            self._real_sleep(seconds)

    def skip(self, seconds: float) -> None:
        self._real_sleep(min(seconds, 0))  # It still refuses what is not a length of time.
        self._skipped_seconds += seconds
