"""Stand in for small packages that test files import for another grader's sake.

`steps.STAND_IN_PACKAGES` lists them. Gradescope's decorators leave the same attributes on a test
as the real ones, so a course's own copy of the package is read in the same way.
"""

import functools
import math
import numbers
import posixpath
import sys
from collections.abc import Callable, Collection, Iterable
from types import ModuleType
from typing import Any

Decorator = Callable[[Any], Any]
_SUBMISSION = "/autograder/submission"


def _label(*_: object, **__: object) -> Decorator:
    return lambda test: test


def _setting(name: str, default: object = None) -> Callable[..., Decorator]:
    def with_value(val: object = default) -> Decorator:
        def decorate(test: Any) -> Any:
            setattr(test, name, val)
            return test

        return decorate

    return with_value


def _leaderboard(column_name: str, sort_order: str = "") -> Decorator:
    def decorate(test: Any) -> Any:
        @functools.wraps(test)
        def run(*arguments: object, **keywords: object) -> None:
            test(*arguments, **keywords, set_leaderboard_value=lambda value: None)

        vars(run)["__leaderboard_column__"] = column_name
        return run

    return decorate


def _partial_credit(is_obeyed: bool, weight: float) -> Decorator:
    """Let a test set its score. In a group without `decorators`, only full credit is a pass."""

    def decorate(test: Any) -> Any:
        @functools.wraps(test)
        def run(*arguments: object, **keywords: object) -> None:
            test(*arguments, **keywords, set_score=functools.partial(setattr, run, "__score__"))
            if not is_obeyed and (score := vars(run).pop("__score__", weight)) < weight:
                raise AssertionError(f"it scored {score} of {weight}")

        vars(run)["__weight__"] = weight
        return run

    return decorate


def function_of(item: Any) -> Any:
    """The function behind one of pytest's tests, or of unittest's."""
    return getattr(item, "function", None) or getattr(item, item._testMethodName)


def _number(function: Any, name: str) -> float | None:
    value = getattr(function, name, None)
    return float(value) if isinstance(value, numbers.Real) and math.isfinite(value) else None


def weight(function: Any) -> float:
    if getattr(function, "__leaderboard_column__", None):
        return 0
    return max(_number(function, "__weight__") or 0, 0)


def score(function: Any) -> float | None:
    """What the test last gave to `set_score`."""
    return _number(function, "__score__")


def decorators(function: Any) -> list[object]:
    """A test's weight, whether it is visible, and the message of its `@hide_errors`."""
    is_visible = (getattr(function, "__visibility__", None) or "visible") == "visible"
    return [weight(function), is_visible, str(getattr(function, "__hide_errors__", None) or "")]


def _missing_files(
    handed_in: Collection[str] | None, paths: Iterable[str], base: str = _SUBMISSION
) -> list[str]:
    """Do the work of `check_submitted_files`."""
    if handed_in is None:
        return []
    folder = posixpath.relpath(base, _SUBMISSION) if str(base).startswith(_SUBMISSION) else ""
    names = {path: posixpath.normpath(posixpath.join(folder, path)) for path in paths}
    # Files whose names start with a dot are never read, so we cannot say that one is missing.
    return [path for path, name in names.items() if name not in handed_in and name[0] != "."]


def modules(is_obeyed: bool, handed_in: Collection[str] | None) -> dict[str, ModuleType]:
    """The stand-ins by name. Without `handed_in`, no file is ever said to be missing."""
    utils = "gradescope_utils.autograder_utils"
    marks = {
        "number": _label,
        "tags": _label,
        "weight": _setting("__weight__"),
        "visibility": _setting("__visibility__"),
        "hide_errors": _setting("__hide_errors__", "Test failed"),
        "leaderboard": _leaderboard,
        "partial_credit": functools.partial(_partial_credit, is_obeyed),
    }
    check = functools.partial(_missing_files, handed_in if is_obeyed else None)
    contents: dict[str, dict[str, Any]] = {
        "timeout_decorator": {"timeout": _label, "TimeoutError": TimeoutError},
        "gradescope_utils": {},
        utils: {},
        f"{utils}.decorators": marks,
        f"{utils}.files": {"check_submitted_files": check},
        f"{utils}.json_test_runner": {"JSONTestRunner": sys.modules["unittest"].TextTestRunner},
    }
    found = {name: ModuleType(name) for name in contents}
    for name, module in found.items():
        vars(module).update(contents[name], __path__=[])
        parent, _, last = name.rpartition(".")
        if parent:
            setattr(found[parent], last, module)
    return found | {"mock": sys.modules["unittest.mock"]}
