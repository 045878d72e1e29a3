"""Pass Python's audit events on. Every hook slows every event, so the worker has only one."""

import sys
from collections.abc import Callable, Iterable
from typing import Any

Listener = Callable[[str, tuple[Any, ...]], None]
"""Takes an event and its arguments. The code that raised it is two frames up."""
_listeners: dict[str, list[Listener]] = {}


def _hook(event: str, arguments: tuple[Any, ...]) -> None:
    if event in _listeners:
        for listener in _listeners[event]:
            listener(event, arguments)


def listen(events: Iterable[str], listener: Listener) -> None:
    if not _listeners:
        sys.addaudithook(_hook)
    for event in events:
        _listeners.setdefault(event, []).append(listener)
