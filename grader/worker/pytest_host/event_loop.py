"""Let asyncio run tasks and timers without the sockets and polling that confinement refuses."""

import time
from collections.abc import Callable
from typing import Any

_LONGEST_SLEEP = 0.01
"""Seconds. Nothing can wake the loop, so it looks this often for work from other threads."""


def install(replace: Callable[[Any, str, object], None]) -> None:
    import selectors
    from asyncio.selector_events import BaseSelectorEventLoop

    class Sleeper(selectors.SelectSelector):
        def select(self, timeout: float | None = None) -> list[Any]:
            if timeout is None or timeout > 0:
                time.sleep(min(timeout or _LONGEST_SLEEP, _LONGEST_SLEEP))
            return []

    replace(selectors, "DefaultSelector", Sleeper)
    replace(BaseSelectorEventLoop, "_make_self_pipe", lambda loop: setattr(loop, "_csock", None))
    replace(BaseSelectorEventLoop, "_close_self_pipe", lambda loop: None)
