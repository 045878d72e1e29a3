"""Find which file holds the work on a name, even where that file cannot be parsed."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from grader.worker.source import code_traits
from grader.worker.source.bindings import DEFINITIONS, Bindings
from grader.worker.source.sources import Sources

_DEFINING = (*DEFINITIONS, ast.Assign, ast.AnnAssign, ast.ImportFrom)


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
    """Whether code that cannot be parsed seems to define the name."""
    return bool(re.search(rf"(?m)^[ \t]*((async +)?def|class) +{name}\b|^{name} *[=:]", text))


class Definitions:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        # Each file is read as a program, since work under its main guard is work too.
        self._code = {file: Bindings(sources, file, program=True) for file in sources.texts}
        self._found: dict[tuple[str, str], Definition | None] = {}

    def of(self, file: str, name: str) -> Definition | None:
        if (file, name) not in self._found:
            self._found[file, name] = None  # Files may import each other in a circle.
            self._found[file, name] = self._search(file, name)
        return self._found[file, name]

    def statements(self, file: str, name: str) -> dict[ast.stmt, list[ast.AST]]:
        """The top-level statements that define the name, or may with a star, and their bindings."""
        code, found = self._code[file], defaultdict(list)
        bindings = code.module(file).bindings
        for binding in sorted([*bindings.get(name, ()), *bindings.get("*", ())], key=code.place):
            if isinstance(code.statement(binding), _DEFINING):
                found[code.top_statement(binding)].append(binding)
        return found

    def _search(self, file: str, name: str) -> Definition | None:
        sources = self._sources
        unread = (
            sources.broken_cells[file].values() if sources.compiles(file) else [sources.texts[file]]
        )
        if any(mentions_definition(text, name) for text in unread):
            return Definition(file)
        for bindings in reversed(self.statements(file, name).values()):
            # The branches of an `if` or a `try` may each define it.
            if found := [each for node in bindings if (each := self._made_by(node, file, name))]:
                return max(found, key=lambda each: not each.is_placeholder)
        return None

    def _made_by(self, binding: ast.AST, file: str, name: str) -> Definition | None:
        code = self._code[file]
        match statement := code.statement(binding):
            case ast.ImportFrom(names=aliases):
                original = next((each.name for each in aliases if each.asname == name), name)
                others = [each for each in code.files_of(code.source_of(statement)) if each != file]
                return self.of(others[0], original) if others else None
            case ast.Assign(value=ast.Name(id=other)) | ast.AnnAssign(value=ast.Name(id=other)):
                return self.of(file, other) or Definition(file)
        return Definition(file, statement)
