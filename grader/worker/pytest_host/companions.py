"""Stand in for small packages that test files import for another grader's sake.

`steps.STAND_IN_PACKAGES` lists them. Their weights and time limits are left to the config.
"""

import functools
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

_LABELS = ("weight", "number", "visibility", "hide_errors", "tags")


def _label(*_: object, **__: object) -> Callable[[Any], Any]:
    return lambda test: test


def _leaderboard(*_: object, **__: object) -> Callable[[Any], Any]:
    def decorate(test: Any) -> Any:
        @functools.wraps(test)
        def run(*arguments: object) -> None:
            test(*arguments, set_leaderboard_value=lambda value: None)

        return run

    return decorate


def _partial_credit(weight: float) -> Callable[[Any], Any]:
    """A case passes or fails, so only full credit is a pass."""

    def decorate(test: Any) -> Any:
        @functools.wraps(test)
        def run(*arguments: object) -> None:
            scores = [weight]
            test(*arguments, set_score=scores.append)
            if scores[-1] < weight:
                raise AssertionError(f"it scored {scores[-1]} of {weight}")

        return run

    return decorate


def _module(name: str, **contents: object) -> ModuleType:
    module = ModuleType(name)
    vars(module).update(contents, __path__=[])
    return module


@functools.cache
def modules() -> dict[str, ModuleType]:
    utils = "gradescope_utils.autograder_utils"
    decorators: dict[str, object] = dict.fromkeys(_LABELS, _label)
    decorators.update(leaderboard=_leaderboard, partial_credit=_partial_credit)
    made = [
        _module("timeout_decorator", timeout=_label, TimeoutError=TimeoutError),
        _module("gradescope_utils"),
        _module(utils),
        _module(f"{utils}.decorators", **decorators),
        _module(f"{utils}.files", check_submitted_files=lambda *_, **__: []),
        _module(f"{utils}.json_test_runner", JSONTestRunner=sys.modules["unittest"].TextTestRunner),
    ]
    found = {module.__name__: module for module in made}
    for name, module in found.items():
        parent, _, last = name.rpartition(".")
        if parent:
            setattr(found[parent], last, module)
    return found | {"mock": sys.modules["unittest.mock"]}
