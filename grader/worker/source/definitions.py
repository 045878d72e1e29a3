"""Find which file holds the work on a name, even where that file cannot be parsed."""

import ast
import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache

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


def mentions_definition(text: str, name: str) -> bool:
    """Whether code that cannot be parsed seems to define the name."""
    return bool(re.search(rf"(?m)^[ \t]*((async +)?def|class) +{name}\b|^{name} *[=:]", text))


class Definitions:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        # Each file is read as a program, since work under its main guard is work too.
        self._code = cache(lambda file: Bindings(sources, file, program=True))
        self._found: dict[tuple[str, str], Definition | None] = {}

    def of(self, file: str, name: str) -> Definition | None:
        """Find where the file's `name` is written, through any imports and aliases."""
        if (file, name) not in self._found:
            self._found[file, name] = None  # Files may import each other in a circle.
            self._found[file, name] = self._search(file, name)
        return self._found[file, name]

    def statements(self, file: str, name: str) -> dict[ast.stmt, list[ast.AST]]:
        """Map each top-level statement that may define the name to its bindings, stars included."""
        code, found = self._code(file), defaultdict(list)
        bindings = code.module(file).bindings
        for binding in sorted([*bindings.get(name, ()), *bindings.get("*", ())], key=code.place):
            if isinstance(code.statement(binding), _DEFINING):
                found[code.top_statement(binding)].append(binding)
        return found

    def _search(self, file: str, name: str) -> Definition | None:
        sources, text = self._sources, self._sources.texts[file]
        if name not in text and "*" not in text and "%run" not in text:
            return None  # A hand-in may hold hundreds of files, which need not all be compiled.
        unread = sources.broken_cells[file].values() if sources.compiles(file) else [text]
        if any(mentions_definition(code, name) for code in unread):
            return Definition(file)
        for bindings in reversed(self.statements(file, name).values()):
            # The branches of an `if` or a `try` may each define it.
            if found := [each for node in bindings if (each := self._made_by(node, file, name))]:
                return max(found, key=lambda each: not each.is_placeholder)
        return None

    def _made_by(self, binding: ast.AST, file: str, name: str) -> Definition | None:
        code = self._code(file)
        match statement := code.statement(binding):
            case ast.ImportFrom(names=aliases):
                original = next((each.name for each in aliases if each.asname == name), name)
                others = [each for each in code.files_of(code.source_of(statement)) if each != file]
                return self.of(others[0], original) if others else None
            case ast.Assign(value=ast.Name(id=other)) | ast.AnnAssign(value=ast.Name(id=other)):
                return self.of(file, other) or Definition(file)
        return Definition(file, statement)
