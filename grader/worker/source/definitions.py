"""Find where a file's names are defined, without running it."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass

from grader.worker.source import code_traits
from grader.worker.source.sources import Sources, Unusable, base_name


@dataclass(frozen=True)
class Definition:
    file: str
    """Where it is written, which is another file for a name that is imported."""
    node: ast.AST | None = None
    """None in code that cannot be parsed."""

    @property
    def is_placeholder(self) -> bool:
        return self.node is not None and code_traits.is_placeholder(self.node)


def module_level(node: ast.AST) -> Iterator[ast.AST]:
    """The node and those in it, but not the insides of functions and classes."""
    pending = [node]
    while pending:
        yield (node := pending.pop())
        if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.Lambda):
            pending += reversed(list(ast.iter_child_nodes(node)))


def binds(node: ast.AST, name: str) -> bool:
    """Whether this very node gives the name a value, or may do so with a star."""
    match node:
        case ast.ImportFrom():
            return any((alias.asname or alias.name) in (name, "*") for alias in node.names)
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return node.name == name
        case ast.Assign():
            targets = node.targets
        case ast.AnnAssign(value=ast.expr()):
            targets = [node.target]
        case _:
            return False
    names = (each for target in targets for each in getattr(target, "elts", [target]))
    return any(isinstance(each, ast.Name) and each.id == name for each in names)


def mentions_definition(text: str, name: str) -> bool:
    """For code that cannot be parsed."""
    return bool(re.search(rf"(?m)^[ \t]*((async +)?def|class) +{name}\b|^{name} *[=:]", text))


class Definitions:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._found: dict[tuple[str, str], Definition | None] = {}

    def of(self, file: str, name: str) -> Definition | None:
        if (file, name) not in self._found:
            self._found[file, name] = None  # Files may import each other in a circle.
            self._found[file, name] = self._search(file, name)
        return self._found[file, name]

    def _search(self, file: str, name: str) -> Definition | None:
        sources, text = self._sources, self._sources.texts[file]
        if name not in text and "*" not in text and "%run" not in text:
            return None
        try:
            statements = sources.checked(file)
        except Unusable:
            return Definition(file) if mentions_definition(text, name) else None
        if any(mentions_definition(code, name) for code in sources.broken_cells[file].values()):
            return Definition(file)
        for statement in reversed(statements):
            # The branches of an `if` or a `try` may each define it.
            nodes = (node for node in module_level(statement.node) if binds(node, name))
            found = [each for node in nodes if (each := self._made_by(node, file, name))]
            if found:
                return max(found, key=lambda each: not each.is_placeholder)
        return None

    def _made_by(self, node: ast.AST, file: str, name: str) -> Definition | None:
        match node:
            case ast.ImportFrom():
                return self._imported(node, file, name)
            case ast.Assign(value=ast.Name(id=other)) | ast.AnnAssign(value=ast.Name(id=other)):
                return self.of(file, other) or Definition(file)
        return Definition(file, node)

    def _imported(self, node: ast.ImportFrom, file: str, name: str) -> Definition | None:
        renamed = {alias.asname or alias.name: alias.name for alias in node.names}
        stem = "/" + (node.module or "").replace(".", "/")
        endings = (f"{stem}.py", f"{stem}/__init__.py")
        modules = [x for x in self._sources.texts if f"/{x}".endswith(endings) and x != file]
        if not modules:
            return None
        folder = file.removesuffix(base_name(file))
        nearest = min(modules, key=lambda module: (not module.startswith(folder), len(module)))
        return self.of(nearest, renamed.get(name, name))
