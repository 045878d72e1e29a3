"""Find what a solution and its doctests need from its folder: modules, data files and packages."""

import ast
import contextlib
import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from grader.common import text
from grader.common.errors import InputError
from grader.common.files import read_bytes
from grader.exercise.solution import syntax
from grader.exercise.solution.reference import Reference
from grader.runner import packages

_TAKEN_NAMES = ("config.yaml", "overrides.yaml", "fixtures", "reference", "results")
"""An exercise's folder has its own use for these."""


@dataclass
class Supplies:
    solution: Path
    private: dict[str, bytes] = field(default_factory=dict)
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
        path = self.solution.parent / relative
        if not os.path.isfile(path) or path.samefile(self.solution):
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
        """`opened` may start with the folder that the job ran in."""
        parts = Path(opened).parts
        starts = range(1, len(parts)) if Path(opened).is_absolute() else [0]
        return any(self.add("/".join(parts[start:])) for start in starts)


def _imports(tree: ast.AST) -> Iterator[tuple[str, str]]:
    """Each top-level module that is imported, with a name that this sets."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                module = alias.name.partition(".")[0]
                yield module, alias.asname or module
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            module = node.module.partition(".")[0]
            yield from ((module, alias.asname or alias.name) for alias in node.names)


def parsed(data: bytes) -> ast.Module:
    try:
        return ast.parse(text.decode_source(data)[0])
    except (SyntaxError, ValueError):  # Importing it will say what is wrong.
        return ast.Module([], [])


def _give_module(supplies: Supplies, module: str) -> None:
    """With the modules that it imports in turn."""
    folder = supplies.solution.parent
    for path in [folder / f"{module}.py", *sorted((folder / module).rglob("*.py"))]:
        name = path.relative_to(folder).as_posix()
        if supplies.add(name):
            for other, _ in _imports(parsed(supplies.given[name])):
                _give_module(supplies, other)


def _give_named_files(supplies: Supplies, trees: Sequence[ast.AST]) -> None:
    strings = syntax.strings(*trees)
    folders = [name for name in strings if os.path.isdir(supplies.solution.parent / name)]
    for name in strings:
        if not name.endswith(".py"):
            for path in (name, *(f"{folder}/{name}" for folder in folders)):
                supplies.add(path)


def installed(modules: set[str]) -> Iterator[str]:
    for module in sorted(modules - sys.stdlib_module_names):
        with contextlib.suppress(InputError):
            packages.locate((module,))
            yield module


def gather(solution: Reference, doctests: Sequence[str]) -> Supplies:
    """`doctests` is the source of each example."""
    folder = solution.path.parent
    helpers = {name: data for name, data in solution.files.items() if name != solution.path.name}
    supplies = Supplies(solution.path, helpers)
    examples = [ast.parse(source) for source in doctests]
    used = {n.id for tree in examples for n in ast.walk(tree) if isinstance(n, ast.Name)}
    for module, name in _imports(solution.tree):
        names = {name}
        if name == "*" and f"{module}.py" in helpers:
            top_level = parsed(helpers[f"{module}.py"]).body
            names = {getattr(node, "name", "") for node in top_level} - set(solution.names)
        # A reference cannot keep a package, or anything else in a folder, to itself.
        if names & used or (folder / module).is_dir():
            _give_module(supplies, module)
    for module, _ in (each for tree in examples for each in _imports(tree)):
        _give_module(supplies, module)
    modules = map(parsed, (supplies.private | supplies.given).values())
    trees = [solution.tree, *examples, *modules]
    _give_named_files(supplies, trees)
    own = {PurePosixPath(name).parts[0].removesuffix(".py") for name in (*helpers, *supplies.given)}
    imported = {module for tree in trees for module, _ in _imports(tree)}
    supplies.packages = tuple(installed(imported - own - {solution.path.stem}))
    return supplies
