"""Gather the modules of the grader that a kit runs, as Python 3.9."""

import ast
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from grader.pack.students.lowering import lowered

_HOME = Path(__file__).parents[3]
_KIT = Path(__file__).parent / "kit"
_STARTED_BY_NAME = (
    "grader.pack.students.kit.checking",
    "grader.pack.students.kit.unittest_engine",
    "grader.worker.standalone",
    "grader.worker.linux.server",
)


def _file(module: str) -> Path | None:
    path = _HOME.joinpath(*module.split("."))
    return next((f for f in (path / "__init__.py", path.with_suffix(".py")) if f.is_file()), None)


def _mentioned(source: str) -> Iterator[str]:
    """Each name that it imports, in full. A name may be a module's, or something in one."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@cache
def modules() -> dict[str, bytes]:
    """By their paths. The built-in exercise is not among them, as nothing imports it."""
    found = {"grader/__init__.py": (_KIT / "older.py").read_bytes()}
    waiting, seen = list(_STARTED_BY_NAME), set()
    while waiting:
        module = waiting.pop()
        if module in seen or not module.startswith("grader."):
            continue
        seen.add(module)
        waiting.append(module.rpartition(".")[0])
        if file := _file(module):
            source = file.read_text("utf-8")
            found[file.relative_to(_HOME).as_posix()] = lowered(source).encode()
            waiting += _mentioned(source)
    return found


def script() -> bytes:
    return (_KIT / "check.py").read_bytes()
