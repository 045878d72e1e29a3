"""Find the test files that `--tests` stands for, and name a group after each."""

import ast
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatch
from pathlib import Path

from grader.authoring.init import scaffold
from grader.common.errors import InputError
from grader.common.files import shown
from grader.exercise.solution.imports import tree_of
from grader.exercise.solution.syntax import FunctionNode

_ONLY_GROUP = "tests"
_TEST_FILES = ("test_*.py", "*_test.py")
"""pytest's default `python_files`."""
_PASSED_OVER = ("*.egg", ".*", "_darcs", "build", "CVS", "dist", "node_modules", "venv", "{arch}")
"""pytest's default `norecursedirs`. It passes over any virtual environment too."""


def _matches(name: str, patterns: Sequence[str]) -> bool:
    return any(fnmatch(name, pattern) for pattern in patterns)


def _modules_in(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if _matches(path.name, _PASSED_OVER) or os.path.exists(path / "pyvenv.cfg"):
            continue
        if path.is_dir():
            yield from _modules_in(path)
        elif path.suffix == ".py":
            yield path


def _files(given: Path) -> list[Path]:
    if not given.is_dir():
        if given.suffix != ".py":
            raise InputError(
                f"{shown(given)} is not a .py file or a folder. Give unittest or pytest files."
            )
        return [given]
    found = [path for path in _modules_in(given) if _matches(path.name, _TEST_FILES)]
    if not found:
        raise InputError(
            f"{shown(given)} has no file called {' or '.join(_TEST_FILES)}. "
            "Give each test file with --tests."
        )
    return found


def passed_over(given: Sequence[Path], taken: Iterable[Path]) -> list[Path]:
    """The files in the given folders that define tests, but are not taken."""
    real = {path.resolve() for path in taken}
    others = (p for d in given if d.is_dir() for p in _modules_in(d) if p.resolve() not in real)
    return [path for path in others if _defines_tests(path)]


def _defines_tests(path: Path) -> bool:
    nodes = ast.walk(tree_of(path))
    return any(isinstance(node, FunctionNode) and node.name.startswith("test") for node in nodes)


def groups(given: Sequence[Path]) -> dict[str, Path]:
    """Each test file, once, by its group's name: the file's own, with its folder's if need be."""
    files = {path.resolve(): path for each in given for path in _files(each)}
    if len(files) == 1:
        return {_ONLY_GROUP: files.popitem()[1]}
    stems = Counter(path.stem for path in files.values())
    names = (
        p.stem if stems[p.stem] == 1 else f"{r.parent.name}-{p.stem}" for r, p in files.items()
    )
    # A group's file that started with a dot or a tilde would be taken for an editor's.
    distinct = scaffold.group_names((name.lstrip(".~") for name in names), "-2")
    return dict(zip(distinct, files.values(), strict=True))
