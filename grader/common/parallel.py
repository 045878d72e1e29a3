"""Keep several jobs going at once, with a progress bar for whoever is watching."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")
Done = TypeVar("Done")
_WAKE_SECONDS = 0.1


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _bar(total: int, unit: str, remark: Callable[[], str]) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with the number that are done."""
    if sys.stderr is None or not sys.stderr.isatty():
        yield lambda done: None
        return
    from tqdm import tqdm

    with tqdm(total=total, unit=unit, leave=False, miniters=0, smoothing=0) as bar:

        def show(done: int) -> None:
            if (text := remark()) != (bar.postfix or ""):
                bar.set_postfix_str(text)
            bar.update(done - bar.n)

        yield show


def each(
    work: Callable[[Item], Done],
    items: Sequence[Item],
    jobs: int,
    unit: str,
    remark: Callable[[], str] = lambda: "",
) -> list[Done]:
    """Results in the items' order. The threads only wait; other processes do the running.

    The bar counts items as they finish, so one that hangs does not hold it still.
    """
    pool = ThreadPoolExecutor(jobs)
    finished: list[Future[Done]] = []
    try:
        futures = [pool.submit(work, item) for item in items]
        for future in futures:
            future.add_done_callback(finished.append)
        with _bar(len(items), unit, remark) as show:
            for future in futures:
                # On Windows, Ctrl-C is not noticed during a wait, so each wait is short.
                while not wait([future], _WAKE_SECONDS).done:
                    show(len(finished))
                show(len(finished))
                future.result()  # If several items fail, the first of them is always reported.
        return [future.result() for future in futures]
    finally:
        # After Ctrl-C, the jobs that are running end when the caller closes the runner.
        pool.shutdown(wait=False, cancel_futures=True)
