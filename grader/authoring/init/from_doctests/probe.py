"""Run one doctest as `doctest` would. `verifying.py` sends this file along with the solution."""

import sys
from typing import Any

_SCALARS = (type(None), int, float, complex, str, bytes)
_DEEPEST = 50


def _is_plain(value: Any, depth: int = 0) -> bool:
    """Whether it is plain data. The teacher's own subclasses are not: their `repr` is tested."""
    package = type(value).__module__.partition(".")[0]
    if depth > _DEEPEST or package not in sys.stdlib_module_names:
        return package in ("numpy", "pandas")
    if isinstance(value, dict):
        return _is_plain(list(value.items()), depth)
    if isinstance(value, list | tuple | set | frozenset):
        return all(_is_plain(item, depth + 1) for item in value)
    return isinstance(value, _SCALARS)


def _kind(value: Any) -> str:
    if isinstance(value, type):
        return "class"
    if _is_plain(value):
        return "plain"
    return "address" if " at 0x" in repr(value) else "object"


def run(source: str, scope: dict[str, Any]) -> list[tuple[int, str, str]]:
    """Run the source, and return the fields of a `verifying.Echo` for each value that it shows."""
    echoes = []

    def display(value: Any) -> None:
        if value is not None:
            echoes.append((sys._getframe(1).f_lineno, _kind(value), repr(value)))
            scope["_"] = value
            print(repr(value))

    before, sys.displayhook = sys.displayhook, display
    try:
        exec(compile(f"{source}\n", "<doctest>", "single"), scope)
    finally:
        sys.displayhook = before
    return echoes
