"""Find the modules, data and packages that a test file and its solution need."""

import ast
import os
import posixpath
import sys
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from grader.authoring.init import supplies
from grader.authoring.init.from_tests.course import Course
from grader.authoring.init.from_tests.naming import definitions
from grader.authoring.init.supplies import Supplies
from grader.common import decoding
from grader.common.errors import InputError
from grader.common.files import read_bytes, shown
from grader.exercise.solution.imports import Import, imports, parsed, tree_of
from grader.exercise.solution.reference import Reference
from grader.exercise.solution.syntax import strings
from grader.protocol.steps import STAND_IN_PACKAGES

_CODE = (".py", ".pyc", ".ipynb", ".zip")
"""Never taken with a folder of data, since any of them may hold a solution."""


class Gatherer:
    """Follows imports and file names from the tests and the solution, and fills `supplies`."""

    def __init__(self, courses: list[Course], solution: Reference, module: str) -> None:
        self._courses, self.solution, self.module = courses, solution, module
        self.course = courses[0]
        """As the test file that is being followed sees it."""
        self.supplies = Supplies(solution, solution.helpers)
        self.supplies.private.pop(f"{module}.py", None)
        self.withheld: set[Path] = set()
        """Files that the tests mention, but that look like a solution."""
        self._outside: dict[str, str] = {}
        """Modules that are not the course's, each with the place that needs it, if any does."""
        self._followed: set[Path] = set()

    def gather(self) -> None:
        for course in self._courses:
            self.course = course
            for path in course.conftests:
                self._give(course.place(path, "conftest.py"), path)
            self._follow(course.tests)
            for path in self._starters():  # What the starter imports, students import too.
                self._follow_imports(path, tree_of(path))
        for name in (self.solution.path.name, *self.supplies.private):
            self._follow(self.course.solution.with_name(name), private=True)
        self._drop_spare_copies()
        for course in self._courses:
            self._keep_the_tests_folder(course)
        # A test file with no conftest.py above it would get those of the other folders.
        if len({bool(course.conftests) for course in self._courses}) > 1:
            self.supplies.given.setdefault("conftest.py", b"")
        installed = set(supplies.installed(set(self._outside)))
        for name, place in self._outside.items():
            if place and name not in installed:
                raise InputError(
                    f"{place}: `{name}` is neither installed nor in the course's folder. Put it "
                    f"beside the tests, or run: pip install {name.replace('_', '-')}"
                )
        self.supplies.packages = tuple(sorted(installed - {"pytest", "_pytest"}))

    def add_missing(self, opened: str) -> bool:
        """Take a file that a run could not open."""
        name = posixpath.normpath(opened.replace("\\", "/"))
        homes = self.course.top, *(root for course in self._courses for root in course.roots)
        return not os.path.isabs(name) and any(self._give_data(name, home / name) for home in homes)

    def _drop_spare_copies(self) -> None:
        """Keep only helpers imported by bare name: `from app.shapes ...` needs no shapes.py."""
        sources = map(parsed, self.solution.files.values())
        bare = {f"{each.first}.py" for tree in sources for each in imports(tree)}
        self.supplies.private = {n: data for n, data in self.supplies.private.items() if n in bare}

    def _keep_the_tests_folder(self, course: Course) -> None:
        """Give students the tests' folder, without which tests/../words.txt would not open."""
        folder, given = course.place(course.tests.parent, "."), self.supplies.given
        climbs = any(".." in each for each in strings(tree_of(course.tests)))
        is_there = folder == "." or any(name.startswith(f"{folder}/") for name in given)
        if given and climbs and not is_there:
            self.supplies.put(f"{folder}/__init__.py", b"")

    def _starters(self) -> Iterator[Path]:
        for home in self.course.roots:
            path = home / f"{self.module}.py"
            if path != self.course.solution and path.is_file():
                yield path

    def _follow(self, path: Path, private: bool = False) -> None:
        if path not in self._followed:
            self._followed.add(path)
            tree = tree_of(path)
            self._follow_imports(path, tree, private)
            self._take_named_data(path, tree)
            if any(isinstance(node, ast.arg) and node.arg == "mocker" for node in ast.walk(tree)):
                self._outside.setdefault("pytest_mock", "")  # Its fixture needs no import.

    def _follow_imports(self, path: Path, tree: ast.Module, private: bool = False) -> None:
        for each in imports(tree):
            parts = each.module.split(".")
            if self.module in parts or self.course.solution.stem in parts:
                continue
            if private and f"{each.first}.py" in self.solution.files:
                continue
            found = self.course.modules(each, path)
            for name, module in found.items():
                keeps_place = each.level or module.is_relative_to(self.course.tests.parent)
                is_beside_solution = module.parent == self.course.solution.parent
                if keeps_place and not is_beside_solution:
                    name = self.course.place(module, name)
                self._give(name, module)
            if not found:
                self._note_outside(each, path, tree)

    def _note_outside(self, each: Import, path: Path, tree: ast.Module) -> None:
        if each.level or each.first in (*sys.stdlib_module_names, *STAND_IN_PACKAGES):
            return
        is_folder = any((home / each.first).is_dir() for home in self.course.roots)
        holds_module = any(o.first == each.first and o.last == self.module for o in imports(tree))
        is_starter = path.stem == self.module and path != self.course.solution
        needed = not (each.optional or is_folder or holds_module or is_starter)
        if not self._outside.get(each.first):
            self._outside[each.first] = f"{shown(path)}:{each.line}" if needed else ""

    def _take_named_data(self, path: Path, tree: ast.Module) -> None:
        # The solution's `__file__` is at the top, wherever it lies in the course.
        from_itself = "__file__" in ast.unparse(tree) and path.parent != self.course.solution.parent
        secret = self.course.tests, self.course.solution
        for home in dict.fromkeys((path.parent, *self.course.roots)):
            for file in supplies.named_files([tree], home, secret):
                name = file.relative_to(home).as_posix()
                self._give_data(self.course.place(file, name) if from_itself else name, file)

    def _give_data(self, name: str, path: Path) -> bool:
        if ".." in PurePosixPath(name).parts or not os.path.isfile(path):
            return False
        return not name.endswith(_CODE) and self._give(name, path)

    def _give(self, name: str, path: Path) -> bool:
        if name in self.supplies.given or path == self.course.tests:
            return False
        data = read_bytes(path)
        if self._is_a_solution(path, data):
            self.withheld.add(path)
            return False
        if not self.supplies.put(name, data):
            return False
        if name.endswith(".py"):
            self._follow(path)
        return True

    def _is_a_solution(self, path: Path, data: bytes) -> bool:
        if decoding.utf8_source(data) == self.solution.files[self.solution.path.name]:
            return True
        own = definitions(self.solution.tree)
        return path.suffix == ".py" and bool(own) and own <= definitions(parsed(data))
