"""Share costly results between the threads that explain different students' grades."""

import threading
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

Result = TypeVar("Result")


class Memo(Generic[Result]):
    """Works out each key's result once. Other threads that want the same key wait for it."""

    def __init__(self) -> None:
        self._results: dict[Hashable, Result] = {}
        self._locks: dict[Hashable, threading.Lock] = {}

    def get(self, key: Hashable, work_out: Callable[[], Result]) -> Result:
        with self._locks.setdefault(key, threading.Lock()):
            if key not in self._results:
                self._results[key] = work_out()
            return self._results[key]
