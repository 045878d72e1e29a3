"""Find what a teacher's file imports, and what it takes from each module."""

import ast
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from grader.common import decoding, text
from grader.common.files import read_bytes
from grader.exercise.solution.syntax import DefinitionNode


@dataclass(frozen=True)
class Import:
    module: str
    """Dotted, without the dots in front."""
    level: int
    """How many dots are in front."""
    used: frozenset[str]
    """The names that the file takes from it."""
    line: int
    optional: bool
    """It is inside a `try` or an `if`."""
    bound: tuple[str, ...] = ()
    """The names that the statement sets in the file, or `*`."""

    @property
    def first(self) -> str:
        return self.module.partition(".")[0]

    @property
    def last(self) -> str:
        return self.module.rpartition(".")[2]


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


def imports(tree: ast.AST) -> Iterator[Import]:
    """Yield every import. `from a import b` also yields an optional `a.b`: it may be a module."""
    nodes = list(ast.walk(tree))
    blocks = (node for node in nodes if isinstance(node, ast.Try | ast.If))
    guarded = {inner for block in blocks for inner in ast.walk(block)}
    names = frozenset(node.id for node in nodes if isinstance(node, ast.Name))
    lookups = [node for node in nodes if isinstance(node, ast.Attribute)]
    dotted = [n for n in lookups if isinstance(n.value, ast.Name | ast.Attribute)]
    used_on = [(ast.unparse(node.value), node.attr) for node in dotted]

    def attributes(owner: str) -> frozenset[str]:
        return frozenset(attribute for value, attribute in used_on if value == owner)

    for node in nodes:
        if isinstance(node, ast.Import):
            for alias in node.names:
                used = attributes(alias.asname or alias.name)
                name = alias.asname or alias.name.partition(".")[0]
                yield Import(alias.name, 0, used, node.lineno, node in guarded, (name,))
        elif isinstance(node, ast.ImportFrom):
            taken = frozenset(alias.name for alias in node.names)
            if node.module:
                used = names if "*" in taken else taken
                bound = tuple(alias.asname or alias.name for alias in node.names)
                yield Import(node.module, node.level, used, node.lineno, node in guarded, bound)
            for alias in node.names:
                if alias.name != "*":
                    inner = ".".join(filter(None, (node.module, alias.name)))
                    used = attributes(alias.asname or alias.name)
                    yield Import(inner, node.level, used, node.lineno, True)


def top_modules(*trees: ast.AST) -> Iterator[str]:
    """Yield the first part of each module that the code imports, without the relative imports."""
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield str(node.module).partition(".")[0]


def taken_from(modules: Collection[str], tree: ast.Module) -> set[str]:
    """The names that the code takes from these modules. A star brings none that the code binds."""
    nodes = list(ast.walk(tree))
    own = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    own |= {node.name for node in tree.body if isinstance(node, DefinitionNode)}
    wanted = [each for each in imports(tree) if each.bound and each.module in modules]
    return {name for e in wanted for name in e.used if "*" not in e.bound or name not in own}
