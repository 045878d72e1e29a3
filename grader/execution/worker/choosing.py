"""Pick the file that holds the student's work."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass

from grader.execution.kinds import Running
from grader.execution.worker import code_traits
from grader.execution.worker.sources import Sources, Unusable, base_name, first_of
from grader.notes import Note, note

_MOST_CANDIDATES = 5
_MOST_OTHERS = 3


class Ambiguous(Unusable):
    pass


@dataclass(frozen=True)
class _Definition:
    file: str
    """Where it is written, which is another file for a name that is imported."""
    written: bool
    """False for a starter's placeholder."""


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
    return bool(re.search(rf"(?m)^[ \t]*(async +)?def +{name}\b|^{name} *[=:]", text))


class _Definitions:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._found: dict[tuple[str, str], _Definition | None] = {}

    def of(self, file: str, name: str) -> _Definition | None:
        if (file, name) not in self._found:
            self._found[file, name] = None  # Files may import each other in a circle.
            self._found[file, name] = self._search(file, name)
        return self._found[file, name]

    def _search(self, file: str, name: str) -> _Definition | None:
        sources, text = self._sources, self._sources.texts[file]
        if name not in text and "*" not in text and "%run" not in text:
            return None
        try:
            statements = sources.checked(file)
        except Unusable:
            return _Definition(file, True) if mentions_definition(text, name) else None
        if any(mentions_definition(code, name) for code in sources.broken_cells[file].values()):
            return _Definition(file, True)
        for statement in reversed(statements):
            # The branches of an `if` or a `try` may each define it.
            nodes = (node for node in module_level(statement.node) if binds(node, name))
            found = [each for node in nodes if (each := self._made_by(node, file, name))]
            if found:
                return max(found, key=lambda each: each.written)
        return None

    def _made_by(self, node: ast.AST, file: str, name: str) -> _Definition | None:
        match node:
            case ast.ImportFrom():
                return self._imported(node, file, name)
            case ast.Assign(value=ast.Name(id=other)) | ast.AnnAssign(value=ast.Name(id=other)):
                return self.of(file, other) or _Definition(file, True)
        return _Definition(file, not code_traits.is_placeholder(node))

    def _imported(self, node: ast.ImportFrom, file: str, name: str) -> _Definition | None:
        renamed = {alias.asname or alias.name: alias.name for alias in node.names}
        stem = "/" + (node.module or "").replace(".", "/")
        endings = (f"{stem}.py", f"{stem}/__init__.py")
        modules = [x for x in self._sources.texts if f"/{x}".endswith(endings) and x != file]
        if not modules:
            return None
        folder = file.removesuffix(base_name(file))
        nearest = min(modules, key=lambda module: (not module.startswith(folder), len(module)))
        return self.of(nearest, renamed.get(name, name))


def _code(sources: Sources, file: str) -> str:
    """Equal for copies, such as a notebook and its export."""
    try:
        return "".join(ast.dump(statement.node) for statement in sources.checked(file))
    except (Unusable, RecursionError, ValueError):
        return sources.texts[file]


def _fingerprint(sources: Sources, file: str, function: str) -> object:
    """None where part of the file cannot be read, as the work may be in that part."""
    traits = code_traits.describe(sources, file, [function])
    return None if sources.broken_cells[file] else traits.get("fingerprint")


def choose(sources: Sources, function: str, file_name: str, starter: str) -> tuple[str, list[Note]]:
    """The file to grade, and notes on those passed over. Raises `Ambiguous`."""
    files = list(sources.texts)
    if len(files) == 1:
        return files[0], []
    definitions = _Definitions(sources)
    defining = {file: found for file in files if (found := definitions.of(file, function))}
    named = [file for file in files if base_name(file).lower() == file_name.lower()]
    attempts = written = [file for file in defining if defining[file].written]
    if given := _fingerprint(Sources({"starter.py": starter.encode()}), "starter.py", function):
        attempts = [file for file in written if _fingerprint(sources, file, function) != given]
    pool = attempts or written or list(defining) or named
    if not pool:  # The row will be a load error; pick the file that explains it best.
        near = [x for x in files if re.search(rf"(?i)def .*{function}", sources.texts[x])]
        return max(near or files, key=lambda file: len(sources.texts[file])), []

    def home(file: str) -> str:
        return defining[file].file if file in defining else file

    if candidates := [file for file in pool if file in named]:
        depth = min(file.count("/") for file in candidates)
        candidates = [file for file in candidates if file.count("/") == depth]
    else:  # A test or a demo that imports the function is not another attempt.
        candidates = [file for file in pool if home(file) == file or home(file) not in pool]
    chosen = candidates[0]
    code = {file: _code(sources, file) for file in {*map(home, pool)}} if pool[1:] else {}
    others = [x for x in pool if x != chosen and code[home(x)] != code[home(chosen)]]
    if set(others) & set(candidates):
        raise Ambiguous(note(Running.SEVERAL_FILES, *first_of(candidates, _MOST_CANDIDATES)))
    passed_over = {
        Running.ALSO_DEFINED: list(dict.fromkeys(map(home, others))),
        Running.STARTER_IGNORED: [x for x in defining if x not in pool and home(x) == x],
    }
    return chosen, [
        note(kind, function, *first_of(listed, _MOST_OTHERS), file=chosen)
        for kind, listed in passed_over.items()
        if listed
    ]
