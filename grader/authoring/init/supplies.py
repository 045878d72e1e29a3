"""Find what a solution and its doctests need from its folder: modules, data files and packages."""

import ast
import contextlib
import os
import posixpath
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from grader.common.errors import InputError
from grader.common.files import read_bytes
from grader.exercise.given import files_in
from grader.exercise.solution import syntax
from grader.exercise.solution.imports import imports, parsed, top_modules
from grader.exercise.solution.reference import Reference
from grader.runner import packages

_TAKEN_NAMES = ("config.yaml", "overrides.yaml", "fixtures", "reference", "results")
"""An exercise's folder has its own use for these."""
_LISTING = ("glob", "iglob", "rglob", "iterdir", "listdir", "scandir", "walk")
_CLIMBING = re.compile(r"^(\.\.?(/|$))+")


@dataclass
class Supplies:
    """A solution, with the files and packages that `init` has found it to need."""

    solution: Reference
    private: dict[str, bytes]
    """Modules that only the reference imports. They may hold part of the solution."""
    given: dict[str, bytes] = field(default_factory=dict)
    """What students get too, by its path from the solution's folder."""
    packages: tuple[str, ...] = ()
    clashes: set[str] = field(default_factory=set)
    """Files that are needed, but cannot be copied under their own names."""

    def add(self, name: str) -> bool:
        """Give students this file, if it is in the solution's folder and is new."""
        relative = PurePosixPath(name.replace("\\", "/"))
        if relative.is_absolute() or ".." in relative.parts or str(relative) in self.given:
            return False
        path = self.solution.path.parent / relative
        if not os.path.isfile(path) or path.samefile(self.solution.path):
            return False
        return self.put(str(relative), read_bytes(path))

    def put(self, name: str, data: bytes) -> bool:
        if PurePosixPath(name).parts[0] in _TAKEN_NAMES:
            self.clashes.add(name)
            return False
        self.given[name] = data
        self.private.pop(name, None)
        return True

    def add_missing(self, opened: str) -> bool:
        """Add a file that a run could not open. Its path may start with the job's folder."""
        parts = Path(opened).parts
        starts = range(1, len(parts)) if Path(opened).is_absolute() else [0]
        return any(self.add("/".join(parts[start:])) for start in starts)


def _give_module(supplies: Supplies, module: str) -> None:
    """Give students this module or package, and the modules that it imports in turn."""
    folder = supplies.solution.path.parent
    for path in [folder / f"{module}.py", *sorted((folder / module).rglob("*.py"))]:
        name = path.relative_to(folder).as_posix()
        if supplies.add(name):
            for other in top_modules(parsed(supplies.given[name])):
                _give_module(supplies, other)


def named_files(trees: Sequence[ast.AST], home: Path, secret: Sequence[Path]) -> list[Path]:
    """The paths below `home` that the code may open. Not all of them exist.

    Code that lists folders gets all of each that it names, unless a `secret` file is in it.
    """
    texts = [each.replace("\\", "/") for each in syntax.strings(*trees) if "\n" not in each]
    texts += [each.partition("*")[0].rpartition("/")[0] for each in texts if "*" in each]
    # A path that climbs out of its folder is found from one of the folders above.
    names = [_CLIMBING.sub("", posixpath.normpath(each)) for each in texts if each[:1] != "/"]
    names = [name for name in names if name and ":" not in name]
    folders = [home / name for name in names if os.path.isdir(home / name)]
    files = [folder / name for folder in (home, *folders) for name in names]
    nodes = (node for tree in trees for node in ast.walk(tree))
    if any(getattr(node, "attr", getattr(node, "id", "")) in _LISTING for node in nodes):
        for folder in folders:
            if not any(path.is_relative_to(folder) for path in secret):
                files += files_in(folder)
    return files


def installed(modules: set[str]) -> Iterator[str]:
    for module in sorted(modules - sys.stdlib_module_names):
        with contextlib.suppress(InputError):
            packages.locate((module,))
            yield module


def gather(solution: Reference, doctests: Sequence[str]) -> Supplies:
    """Find what the solution and its doctests need. `doctests` is the source of each."""
    folder, helpers = solution.path.parent, solution.helpers
    supplies = Supplies(solution, helpers)
    examples = [ast.parse(source) for source in doctests]
    used = {n.id for tree in examples for n in ast.walk(tree) if isinstance(n, ast.Name)}
    for each in imports(solution.tree):
        if each.level:
            continue
        module, names = each.first, set(each.bound)
        if "*" in names and f"{module}.py" in helpers:
            top_level = parsed(helpers[f"{module}.py"]).body
            names = {getattr(node, "name", "") for node in top_level} - set(solution.names)
        # A reference cannot keep a package, or anything else in a folder, to itself.
        if names & used or (folder / module).is_dir():
            _give_module(supplies, module)
    for module in top_modules(*examples):
        _give_module(supplies, module)
    modules = map(parsed, (supplies.private | supplies.given).values())
    trees = [solution.tree, *examples, *modules]
    for path in named_files(trees, folder, [solution.path]):
        if path.suffix not in (".py", ".pyc", ".ipynb"):  # These may hold a solution.
            supplies.add(path.relative_to(folder).as_posix())
    own = {PurePosixPath(name).parts[0].removesuffix(".py") for name in (*helpers, *supplies.given)}
    supplies.packages = tuple(installed(set(top_modules(*trees)) - own - {solution.path.stem}))
    return supplies
