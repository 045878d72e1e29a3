"""Show that the guest is being built."""

import contextlib
import sys
from collections.abc import Callable, Iterator


@contextlib.contextmanager
def line() -> Iterator[Callable[[str], None]]:
    """A terminal's line is rewritten and then wiped. A log or a notebook gets it once."""
    shown = ""
    terminal = sys.stderr is not None and sys.stderr.isatty()

    def show(text: str) -> None:
        nonlocal shown
        if terminal:
            print(f"\r{text}", end="", file=sys.stderr, flush=True)
        elif not shown:
            print(text.partition(":")[0] + ".", file=sys.stderr, flush=True)  # Without the clock.
        shown = text

    try:
        yield show
    finally:
        if terminal and shown:
            print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)
