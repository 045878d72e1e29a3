"""Keep several jobs going at once, with a progress bar for whoever is watching."""

import os
import sys
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TypeVar

Item = TypeVar("Item")
Done = TypeVar("Done")
_WAKE_SECONDS = 0.1


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _result(future: Future[Done]) -> Done:
    """On Windows, Ctrl-C is not noticed during a wait, so each wait is short."""
    while not future.done():
        wait([future], _WAKE_SECONDS)
    return future.result()


def each(work: Callable[[Item], Done], items: Sequence[Item], jobs: int, unit: str) -> list[Done]:
    """Results in the items' order. The threads only wait; other processes do the running."""
    pool = ThreadPoolExecutor(jobs)
    try:
        results: Iterable[Done] = map(_result, [pool.submit(work, item) for item in items])
        if sys.stderr is not None and sys.stderr.isatty():
            from tqdm import tqdm

            results = tqdm(results, total=len(items), unit=unit, leave=False)
        return list(results)
    finally:
        # After Ctrl-C, the jobs that are running end when the caller closes the runner.
        pool.shutdown(wait=False, cancel_futures=True)
