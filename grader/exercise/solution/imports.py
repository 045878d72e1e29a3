"""Find what a teacher's file imports, and what it takes from each module."""

import ast
import os
import posixpath
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from grader.common import decoding, text
from grader.common.files import read_bytes
from grader.exercise.solution.syntax import DefinitionNode


class Import(NamedTuple):
    parts: list[str]
    """The module's dotted name. It is empty in `from . import a`."""
    level: int
    """How many dots are in front."""
    names: list[str]
    """What follows `from ... import`. Each may be a module too."""
    line: int

    def files(self, importer: Path, roots: Iterable[Path]) -> dict[str, Path]:
        """The files that it runs, by their paths from the first root that has any."""
        stems = [*accumulate(self.parts, posixpath.join)]
        stems += ["/".join([*self.parts, name]) for name in self.names]
        names = [stem + ending for stem in stems for ending in ("/__init__.py", ".py")]
        for home in importer.parents[self.level - 1 : self.level] if self.level else roots:
            if found := {name: home / name for name in names if os.path.isfile(home / name)}:
                return found
        return {}


def parsed(data: bytes) -> ast.Module:
    """Parse a file. Of one with a syntax error, such as a starter with gaps, keep the imports."""
    source, body = text.decode(decoding.utf8_source(data)), []
    with suppress(SyntaxError, ValueError):
        return ast.parse(source)
    for line in map(str.strip, source.split("\n")):
        if line.startswith(("import ", "from ")):
            with suppress(SyntaxError, ValueError):  # Names in brackets may run on, so drop them.
                body += ast.parse(line.replace("(", "_ #")).body
    return ast.Module(body, [])


def tree_of(path: Path) -> ast.Module:
    return parsed(read_bytes(path))


def definitions(tree: ast.Module) -> set[str]:
    """A file's functions and classes, without `main`, which says nothing of what it is for."""
    return {node.name for node in tree.body if isinstance(node, DefinitionNode)} - {"main"}


def imports(tree: ast.AST) -> Iterator[Import]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (Import(alias.name.split("."), 0, [], node.lineno) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            parts = node.module.split(".") if node.module else []
            yield Import(parts, node.level, [alias.name for alias in node.names], node.lineno)


def top_modules(*trees: ast.AST) -> list[str]:
    """The first part of each module that the code imports, without the relative imports."""
    return [each.parts[0] for tree in trees for each in imports(tree) if not each.level]


def taken_from(modules: Collection[str], tree: ast.Module) -> set[str]:
    """The names that the code takes from these modules. A star brings none that the code binds."""
    nodes = list(ast.walk(tree))
    own = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    own |= {node.name for node in tree.body if isinstance(node, DefinitionNode)}
    taken = {name for e in imports(tree) if ".".join(e.parts) in modules for name in e.names}
    if "*" in taken:
        taken |= {node.id for node in nodes if isinstance(node, ast.Name)} - own
    imported = (alias for node in nodes if isinstance(node, ast.Import) for alias in node.names)
    aliases = {alias.asname or alias.name for alias in imported if alias.name in modules}
    lookups = (node for node in nodes if isinstance(node, ast.Attribute))
    return taken - {"*"} | {n.attr for n in lookups if getattr(n.value, "id", "") in aliases}
