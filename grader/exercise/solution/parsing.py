"""Parse a teacher's Python, and see what it names and imports. Only the worker parses students'."""

import ast
import os
import posixpath
import symtable
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from grader.common import decoding, text
from grader.common.errors import InputError
from grader.common.files import read_bytes, shown

FunctionNode = ast.FunctionDef | ast.AsyncFunctionDef
DefinitionNode = FunctionNode | ast.ClassDef


def parse(path: Path, data: bytes) -> tuple[str, ast.Module]:
    """The file's text and its tree. A syntax error is an `InputError` at its line."""
    source = text.decode(decoding.utf8_source(data))
    try:
        return source, ast.parse(source)
    except (SyntaxError, ValueError) as error:
        line, reason = getattr(error, "lineno", 1) or 1, getattr(error, "msg", error)
        raise InputError(f"{shown(path)}:{line}: {reason}. Mend that line.") from None


def strings(*trees: ast.AST) -> list[str]:
    """The strings that are written out in the code and are not empty, sorted."""
    nodes = (node for tree in trees for node in ast.walk(tree))
    values = (node.value for node in nodes if isinstance(node, ast.Constant))
    return sorted({value for value in values if isinstance(value, str) and value})


def first_line(node: ast.stmt) -> int:
    """Where a statement starts, with any decorators."""
    return min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))


def is_autouse(function: FunctionNode) -> bool:
    """Whether it is a fixture that pytest runs unasked."""
    keywords = (k for each in function.decorator_list for k in getattr(each, "keywords", ()))
    return any(each.arg == "autouse" for each in keywords)


def words(*trees: ast.AST) -> Iterator[str]:
    """Yield whatever could be a name: an argument may be a fixture's, and text go to `getattr`."""
    for node in (node for tree in trees for node in ast.walk(tree)):
        match node:
            case ast.Name(id=word) | ast.Attribute(attr=word) | ast.arg(arg=word):
                yield word
            case ast.Constant(value=str(word)):
                yield word


def reached(start: Iterable[ast.AST], by_name: Mapping[str, list[ast.AST]]) -> list[ast.AST]:
    """List some pieces of code, and all those in `by_name` that they mention, directly or not."""
    found, waiting = list(start), dict(by_name)
    for piece in found:
        found += [each for word in words(piece) for each in waiting.pop(word, ())]
    return found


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


def global_names(source: str) -> tuple[set[str], set[str]]:
    """The global names that the code reads, and those that it binds."""
    top = symtable.symtable(source, "script", "exec")
    bound = {s.get_name() for s in top.get_symbols() if s.is_assigned() or s.is_imported()}
    read, tables = set(), [top]
    for table in tables:
        tables += table.get_children()
        symbols = (s for s in table.get_symbols() if table is top or s.is_global())
        read |= {symbol.get_name() for symbol in symbols if symbol.is_referenced()}
    return read, bound
