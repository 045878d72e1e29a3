"""Facts about the source, for flags: its shape, whether it is a stub, whether it recurses.

Only what the graded function can reach counts, so the starter's other functions, demos and tests
make no difference.
"""

import ast
import contextlib
import hashlib
import re
from collections import defaultdict
from typing import Any

from grader.execution.worker.sources import Sources, Unusable, base_name

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_IGNORED_FIELDS = {"ctx", "annotation", "returns", "type_comment", "type_params", "kind"}
_BUILT_IN_METHODS = {name for kind in (str, list, dict, set) for name in dir(kind)}


def _is_noise(node: ast.AST) -> bool:
    """A docstring, a print, `pass`, or a block of nothing else."""
    if isinstance(node, ast.Expr):
        call = node.value
        if isinstance(call, ast.Call):
            return isinstance(call.func, ast.Name) and call.func.id in ("print", "pprint")
        return isinstance(call, ast.Constant)
    if isinstance(node, ast.If | ast.For):
        return all(map(_is_noise, node.body + node.orelse))
    return isinstance(node, ast.Pass)


def _is_stub(node: ast.stmt) -> bool:
    if not isinstance(node, _FUNCTIONS):
        return False
    match [statement for statement in node.body if not _is_noise(statement)]:
        case [] | [ast.Return(value=None | ast.Constant(value=None))]:
            return True
        case [ast.Raise(exc=ast.expr() as error)]:
            return "NotImplemented" in ast.unparse(error)
    return False


class _Name(str):
    """A token that is renumbered, unless it turns out to be Python's own."""


class _Shape:
    """One top-level statement as tokens, with the names it binds and who refers to whom."""

    def __init__(self, node: ast.stmt, refers: dict[str, set[str]]) -> None:
        self.tokens: list[str] = []
        self.bound: set[str] = set()
        self._refers = refers
        self._walk(node, "")

    def _bind(self, name: str) -> None:
        self.bound.add(name)
        self.tokens.append(_Name(name))

    def _walk(self, node: Any, owner: str) -> None:
        kind, tokens = type(node), self.tokens
        if kind is ast.Name:
            if type(node.ctx) is ast.Load:
                tokens.append(_Name(node.id))
                self._refers[owner].add(node.id)
            else:
                self._bind(node.id)
        elif kind is list:
            tokens.append("[")
            for item in node:
                if not (isinstance(item, ast.stmt) and _is_noise(item)):
                    self._walk(item, owner)
            tokens.append("]")
        elif kind is ast.Constant or not hasattr(kind, "_fields"):
            tokens.append(ascii(getattr(node, "value", node)))
        elif kind is ast.arg:
            self._bind(node.arg)
        elif kind is ast.keyword:
            self._walk(node.value, owner)
        elif kind is ast.Attribute:
            self._walk(node.value, owner)
            if node.attr in _BUILT_IN_METHODS and getattr(node.value, "id", "") != "self":
                tokens.append(f".{node.attr}")
            elif type(node.ctx) is ast.Load:
                tokens.append(_Name(node.attr))
                self._refers[owner].add(node.attr)
            else:
                self._bind(node.attr)
        elif kind is ast.Global or kind is ast.Nonlocal:
            tokens += [kind.__name__, *map(_Name, node.names)]
        elif kind is ast.AnnAssign and node.value:
            self._walk(ast.Assign([node.target], node.value), owner)
        else:
            tokens.append(kind.__name__)
            if kind is ast.Assign and isinstance(node.value, ast.Lambda):
                owner = getattr(node.targets[0], "id", owner)
            for name in kind._fields:
                if name == "name" and isinstance(node, (*_FUNCTIONS, ast.ClassDef)):
                    self._bind(owner := node.name)
                elif name not in _IGNORED_FIELDS:
                    self._walk(getattr(node, name, None), owner)


def _definitions(sources: Sources, entry: str) -> dict[str, ast.stmt]:
    """Top-level definitions by name, in the entry and in the helpers that it mentions."""
    files = [entry]
    for file in files:
        if len(sources.texts) > 1:
            imports = " ".join(re.findall(r"^.*\bimport\b.*", sources.texts[file], re.MULTILINE))
            words = {f"{word}.py" for word in re.findall(r"\w+", imports)}
            files += [
                name for name in sources.texts if name not in files and base_name(name) in words
            ]
    found: dict[str, ast.stmt] = {}
    for file in reversed(files):
        with contextlib.suppress(Unusable):
            for node in (statement.node for statement in sources.checked(file)):
                if isinstance(node, (*_FUNCTIONS, ast.ClassDef)):
                    found[node.name] = node
                elif isinstance(node, ast.Assign | ast.AnnAssign):
                    for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                        if isinstance(target, ast.Name):
                            found[target.id] = node
    return found


def _has_cycle(refers: dict[str, set[str]]) -> bool:
    left = {name for name in refers if name}
    while ends := {name for name in left if not refers[name] & left}:
        left -= ends
    return bool(left)


def describe(sources: Sources, entry: str, function: str) -> dict[str, object]:
    definitions = _definitions(sources, entry)
    if function not in definitions:
        return {}
    refers: dict[str, set[str]] = defaultdict(set)
    reached, tokens = [function], []
    try:
        for name in reached:
            shape = _Shape(definitions[name], refers)
            local: dict[str, int] = {}
            for token in shape.tokens:
                if type(token) is not _Name:
                    tokens.append(token)
                elif token in shape.bound:
                    tokens.append(f"local{local.setdefault(token, len(local))}")
                elif token in definitions:
                    if token not in reached:
                        reached.append(token)
                    tokens.append(f"global{reached.index(token)}")
                else:
                    tokens.append(token)
    except (RecursionError, ValueError):  # Python can run what is too deep or long to walk here.
        return {}
    classes = {name for name in reached if isinstance(definitions[name], ast.ClassDef)}
    return {
        "fingerprint": hashlib.sha256(" ".join(tokens).encode()).hexdigest()[:24],
        "stub": _is_stub(definitions[function]),
        "recursive": _has_cycle({name: refers[name] for name in refers.keys() - classes}),
    }
