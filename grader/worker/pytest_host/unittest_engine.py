"""Take the place of `engine.py` in a students' kit, where the student has no pytest.

It finds and runs unittest's tests only. How a test ended is still for the worker to say.
"""

import contextlib
import sys
import unittest.mock
from collections.abc import Callable
from types import ModuleType, SimpleNamespace
from typing import Any

from grader.worker.runtime.exceptions import TimeUp


class _Result(unittest.TestResult):
    def __init__(self, on_start: Callable[[], object]) -> None:
        super().__init__()
        self.endings: list[BaseException] = []
        self._on_start = on_start

    def startTest(self, test: object) -> None:
        self._on_start()

    def addError(self, test: object, error: Any) -> None:
        if isinstance(error[1], TimeUp | MemoryError):
            raise error[1]
        self.endings.append(error[1])

    def addFailure(self, test: object, error: Any) -> None:
        self.addError(test, error)

    def addSubTest(self, test: object, subtest: object, error: Any) -> None:
        if error:
            self.addError(test, error)

    def addSkip(self, test: object, reason: str) -> None:
        self.endings.append(unittest.SkipTest(reason))

    def addExpectedFailure(self, test: object, error: object) -> None:
        self.addSkip(test, "it is expected to fail")

    def addUnexpectedSuccess(self, test: object) -> None:
        self.endings.append(AssertionError("Unexpected success"))


class Engine:
    """It keeps the name of the class that it replaces, since the worker asks for that."""

    def __init__(self) -> None:
        # The worker asks pytest for these, to tell its exceptions from others.
        never, pytest = type("Never", (Exception,), {}), ModuleType("pytest")
        outcome = SimpleNamespace(Exception=never)
        vars(pytest).update(skip=outcome, fail=outcome, FixtureLookupError=never, main=None)
        sys.modules.update(pytest=pytest, _pytest=pytest)

    def session(self, plugins: object, folder: str) -> contextlib.AbstractContextManager[None]:
        return contextlib.nullcontext()

    def collect(self, module: ModuleType, wanted: str, is_foreign: object) -> dict[str, Any]:
        owner, _, method = wanted.partition("::")
        kind = getattr(module, owner, None)
        return {wanted: kind(method)} if kind and hasattr(kind, method) else {}

    def run(self, item: Any, around_call: Callable[[], Any]) -> list[BaseException]:
        with contextlib.ExitStack() as stack:
            result = _Result(lambda: stack.enter_context(around_call()))
            unittest.TestSuite([item]).run(result)  # A suite also sets up the class and module.
        return result.endings
