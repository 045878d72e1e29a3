"""Read a course's folders as its test file sees them: what is imported, and where that lies."""

import ast
import itertools
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from grader.exercise.solution.imports import Import, tree_of
from grader.exercise.solution.syntax import strings

_LEVELS_UP = 3
"""How far above the tests the course's top folder may be, as in tests/week1/unit/."""
_TOP_MARKS = (".git", "pyproject.toml", "setup.py", "setup.cfg", "pytest.ini")
_TEST_FOLDERS = ("test", "tests")
_SOURCE_FOLDERS = ("src", "lib")
"""A course's settings often put these on the path, where the test file does not show it."""


class Course:
    def __init__(self, tests: Path, solution: Path) -> None:
        self.tests, self.solution = Path(os.path.abspath(tests)), Path(os.path.abspath(solution))
        self.above = self._folders_above()
        """The test file's folder, and those above it that belong to the course."""
        self.top = self._top()
        """The folder that the tests are run from. The exercise's folder stands for it."""
        folders = [*self.above, self.solution.parent]
        added = [*self._added_to_the_path(), *_SOURCE_FOLDERS]
        folders += [home / name for home in self.above for name in added]
        tidied = (Path(os.path.normpath(folder)) for folder in folders)
        self.roots = list(dict.fromkeys(filter(os.path.isdir, tidied)))
        """Where imports and relative paths may start."""

    def _folders_above(self) -> list[Path]:
        """Climb to the folder that holds the solution too, or to the top of the tests' package."""
        folders = []
        for folder in self.tests.parents[: _LEVELS_UP + 1]:
            folders.append(folder)
            if any(os.path.exists(folder / mark) for mark in _TOP_MARKS):
                break
            is_inner = (folder / "__init__.py").is_file() or folder.name.lower() in _TEST_FOLDERS
            if self.solution.is_relative_to(folder) and not is_inner:
                break
        return folders

    def _top(self) -> Path:
        for folder, parent in itertools.pairwise(self.above):
            if folder.name.lower() in _TEST_FOLDERS:
                return parent
        return next((f for f in self.above[:2] if self.solution.is_relative_to(f)), self.above[0])

    def place(self, path: Path, otherwise: str) -> str:
        """A file's path from the top, if it lies below it."""
        return path.relative_to(self.top).as_posix() if path.is_relative_to(self.top) else otherwise

    def _added_to_the_path(self) -> Iterator[str]:
        """Any folder that a file names, if it changes `sys.path`."""
        for path in (self.tests, *self.conftests):
            tree = tree_of(path)
            if "sys.path" in ast.unparse(tree):
                yield from (name for name in strings(tree) if not os.path.isabs(name))

    @property
    def conftests(self) -> list[Path]:
        """The conftest.py files that apply to the tests, nearest first."""
        return [path for home in self.above if (path := home / "conftest.py").is_file()]

    def modules(self, wanted: Import, importer: Path) -> dict[str, Path]:
        """The files that the import runs, outermost first, by their paths from where it starts."""
        homes = importer.parents[wanted.level - 1 : wanted.level] if wanted.level else self.roots
        parts = wanted.module.split(".")
        packages = ["/".join([*parts[: n + 1], "__init__.py"]) for n in range(len(parts))]
        own = "/".join(parts) + ".py"
        for home in homes:
            if os.path.isfile(home / own) or os.path.isfile(home / packages[-1]):
                return {n: home / n for n in (*packages, own) if os.path.isfile(home / n)}
        return {}


def with_one_top(tests: Iterable[Path], solution: Path) -> list[Course]:
    """The course as each test file sees it, when all are run from the same folder."""
    courses = [Course(path, solution) for path in tests]
    top = Path(os.path.commonpath([course.top for course in courses]))
    for course in courses:
        course.top = top
    return courses
