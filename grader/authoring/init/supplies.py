"""Gather the modules, data files and packages that a solution and its tests need.

What the code mentions is taken first. Then any file that a run fails to open is added.
"""

import ast
import contextlib
import os
import posixpath
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from grader.authoring.fixtures.editing import scalar
from grader.common import decoding
from grader.common.errors import InputError
from grader.common.files import read_bytes, shown
from grader.common.notes import Note
from grader.exercise.given import files_in
from grader.exercise.solution import parsing, reference
from grader.exercise.solution.parsing import Import, definitions, imports, strings, tree_of
from grader.exercise.solution.reference import Reference
from grader.protocol.job import Job, Outcome, Run
from grader.protocol.steps import STAND_IN_PACKAGES
from grader.runner import packages

_LISTING = ("glob", "iglob", "rglob", "iterdir", "listdir", "scandir", "walk")
_CLIMBING = re.compile(r"^(\.\.?(/|$))+")
_TAKEN_NAMES = ("config.yaml", "overrides.yaml", "fixtures", "reference", "results")
"""An exercise's folder has its own use for these."""
_CODE = (".py", ".pyc", ".ipynb", ".zip")
"""Never taken as data, since any of them may hold a solution."""


def _named_files(tree: ast.AST, home: Path, secret: Sequence[Path]) -> list[Path]:
    """The files that the code's strings name from `home`, as "a/b.txt" or as "a" / "b.txt".

    Code that lists folders gets all of each that it names, unless a `secret` file is in it.
    """
    texts = [each.replace("\\", "/") for each in strings(tree) if "\n" not in each]
    texts += [each.partition("*")[0].rpartition("/")[0] for each in texts if "*" in each]
    # A path that climbs out of its folder is found from one of the folders above.
    names = [_CLIMBING.sub("", posixpath.normpath(each)) for each in texts if each[:1] != "/"]
    names = [name for name in names if name and ":" not in name]
    folders = [home / name for name in names if os.path.isdir(home / name)]
    files = [folder / name for folder in (home, *folders) for name in names]
    if any(getattr(node, "attr", getattr(node, "id", "")) in _LISTING for node in ast.walk(tree)):
        for folder in folders:
            if not any(path.is_relative_to(folder) for path in secret):
                files += files_in(folder)
    return list(filter(os.path.isfile, files))


@dataclass(frozen=True)
class Course:
    """The teacher's folders. All paths are absolute."""

    solution: Path
    top: Path
    """The folder that the code is run from. The exercise's folder stands for it."""
    roots: Sequence[Path]
    """Where imports and relative paths may start."""
    tests: Sequence[Path] = ()

    def place(self, path: Path, otherwise: str) -> str:
        """A file's path from the top, if it lies below it."""
        return path.relative_to(self.top).as_posix() if path.is_relative_to(self.top) else otherwise


def _errors(outcome: Outcome) -> list[Note]:
    errors = [seen.error for each in outcome.transcripts for seen in each.observations]
    errors += [outcome.fault, outcome.loading.failed_import]
    return list(filter(None, errors + [each.cause for each in outcome.loading.notes]))


class Supplies:
    """A solution, with all that `init` has found it to need."""

    def __init__(self, solution: Reference, course: Course, module: str) -> None:
        """`module` is the name of the students' file, without `.py`."""
        self.solution, self.course, self.module = solution, course, module
        self.starter: Path | None = None
        self.given: dict[str, bytes] = {}
        """What students get too, by its place in the exercise."""
        self.private: dict[str, bytes] = {}
        """Modules that only the reference imports. They may hold part of the solution."""
        self.packages: set[str] = set()
        self.missing_packages: set[str] = set()
        """Those that a run failed to import."""
        self.warnings: set[str] = set()

    def follow(self, path: Path, tree: ast.AST) -> None:
        """Take what this code imports and names, and what those modules need in turn."""
        course = self.course
        for each in imports(tree):
            self.take_import(each, path)
        if any(isinstance(node, ast.arg) and node.arg == "mocker" for node in ast.walk(tree)):
            self._take_package("pytest_mock")  # Its fixture needs no import.
        # The solution's `__file__` is at the top, wherever it lies in the course.
        from_itself = "__file__" in ast.unparse(tree) and path.parent != course.solution.parent
        for home in dict.fromkeys((path.parent, *course.roots)):
            for file in _named_files(tree, home, [course.solution, *course.tests]):
                name = file.relative_to(home).as_posix()
                self._give_data(course.place(file, name) if from_itself else name, file)

    def take_import(self, wanted: Import, importer: Path) -> None:
        """Take the course's files that an import runs, or else its package."""
        course, students = self.course, {self.module, self.course.solution.stem}
        # Its own folder is tried first, as each week's tests may have their own helpers.py.
        found = wanted.files(importer, sorted(course.roots, key=importer.parent.__ne__))
        if not found and not wanted.level and not students & set(wanted.parts):
            self._take_package(wanted.parts[0])
        is_reference = importer == course.solution or importer.name in self.private
        for name, path in found.items():
            if students & set(name.removesuffix(".py").split("/")):
                continue
            is_beside_solution = path.parent == course.solution.parent
            is_with_tests = any(path.is_relative_to(tests.parent) for tests in course.tests)
            if is_reference and name in self.solution.files:
                self._keep_private(name)
            elif (wanted.level or is_with_tests) and not is_beside_solution:
                self.give(course.place(path, name), path)
            else:
                self.give(name, path)

    def _take_package(self, name: str) -> None:
        """List a package, if it is installed. A run shows whether one that is not is needed."""
        if name not in (*sys.stdlib_module_names, *STAND_IN_PACKAGES):
            with contextlib.suppress(InputError):
                packages.locate((name,))
                self.packages.add(name)

    def _keep_private(self, name: str) -> None:
        if name not in self.given and name not in self.private:
            self.private[name] = self.solution.files[name]
            path = self.course.solution.with_name(name)
            self.follow(path, tree_of(path))

    def give(self, name: str, path: Path) -> None:
        """Give students a file under this name, unless it may be a solution."""
        if name in self.given or path in self.course.tests:
            return
        data, own = read_bytes(path), definitions(self.solution.tree)
        tree = tree_of(path) if name.endswith(".py") else None
        is_copy = decoding.utf8_source(data) == self.solution.files[self.solution.path.name]
        if is_copy or (tree and own and own <= definitions(tree)):
            self.warnings.add(f"{shown(path)} was not copied, as it looks like a solution.")
        elif self._put(name, data) and tree:
            self.follow(path, tree)

    def _give_data(self, name: str, path: Path) -> None:
        if not name.endswith(_CODE) and os.path.isfile(path):
            self.give(name, path)

    def _put(self, name: str, data: bytes) -> bool:
        if name.partition("/")[0] in _TAKEN_NAMES:
            clash = f"{name} was not copied, as an exercise uses that name itself. Rename it."
            self.warnings.add(clash)
            return False
        self.given[name] = data
        self.private.pop(name, None)
        return True

    def take_starter(self, path: Path) -> None:
        """Check the file that students start from, and give them the modules that it imports."""
        self.starter, files = path, reference.program_files(path)
        parsing.parse(path, files[path.name])
        if self.solution.files[self.solution.path.name] in files.values():
            raise InputError(
                f"{shown(path)} is your solution, or imports it. Give the file that students get."
            )
        del files[path.name]
        for name, data in files.items():
            if name not in self.given and self.private.get(name, data) == data:
                self._put(name, data)

    def run(self, run: Run, job: Job) -> Outcome:
        """Run a job of the solution, and again after adding each file that it could not open."""
        outcome, count = run(replace(job, given={**self.given, **job.given})), len(self.given)
        for fields in (error.fields for error in _errors(outcome)):
            if "package" in fields:
                self.missing_packages.add(fields["package"])
            elif fields.get("exception") == "FileNotFoundError":
                for opened in re.findall(r"directory: '(.+?)'", fields["message"]):
                    self._give_opened(opened)
        return self.run(run, job) if len(self.given) > count else outcome

    def _give_opened(self, opened: str) -> None:
        """Look for a file in the course. An absolute path may start with the job's folder."""
        parts = PurePosixPath(posixpath.normpath(opened.replace("\\", "/"))).parts
        for start in range(1, len(parts)) if os.path.isabs(opened) else [0]:
            name = "/".join(parts[start:])
            for home in () if ".." in parts else (self.course.top, *self.course.roots):
                self._give_data(name, home / name)

    def files(self, settings: Sequence[str]) -> dict[str, bytes]:
        """The files of the exercise but for its groups. `settings` are the config's first lines."""
        name, files = self.solution.path.name, dict(self.given)
        lines = [*settings, f"reference: {scalar(f'reference/{name}')}", "fixtures: fixtures"]
        if self.starter:
            place = f"starter/{self.starter.name}"
            files[place] = read_bytes(self.starter)
            lines.append(f"starter: {scalar(place)}")
        if self.packages:
            lines.append(f"packages: [{', '.join(sorted(self.packages))}]")
        if self.given:
            lines += ["files:", *(f"  - {scalar(path)}" for path in sorted(self.given))]
        private = {name: self.solution.files[name], **self.private}
        files |= {f"reference/{path}": data for path, data in private.items()}
        return {"config.yaml": "\n".join([*lines, ""]).encode(), **files}

    def messages(self) -> Iterator[str]:
        if self.given:
            yield f"Every submission gets these, under `files:`: {', '.join(sorted(self.given))}."
        if names := ", ".join(sorted(self.private)):
            yield (
                f"Only the reference gets {names}. If students import one too, move it from "
                "reference/ to beside config.yaml, and list it under `files:`."
            )
        if names := ", ".join(sorted(self.packages)):
            yield f"Students may import these, under `packages:`: {names}."
        if not self.starter:
            yield (
                "Without --starter FILE, any code that you handed out can earn points, "
                "and can get honest students flagged as copies."
            )
        yield from (f"Warning: {warning}" for warning in sorted(self.warnings))
