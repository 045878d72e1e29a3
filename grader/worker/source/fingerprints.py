"""The text behind a fingerprint: code with its names numbered, less comments and prints."""

import ast
import hashlib
from typing import Any

from grader.worker.source.bindings import COMPREHENSIONS, FUNCTIONS

_SCOPES = {*FUNCTIONS, ast.Lambda, *COMPREHENSIONS}
_IGNORED_FIELDS = {"name", "annotation", "returns", "type_comment", "type_params", "ctx"}

Scopes = tuple[set[str], ...]
"""The names bound in each enclosing scope, innermost first. Empty at the top level."""


def is_noise(node: ast.AST) -> bool:
    """A docstring, a print, `pass`, or a block of nothing else."""
    if isinstance(node, ast.Expr):
        call = node.value
        if isinstance(call, ast.Call):
            return isinstance(call.func, ast.Name) and call.func.id in ("print", "pprint")
        return isinstance(call, ast.Constant)
    if isinstance(node, ast.If | ast.For):
        return all(map(is_noise, node.body + node.orelse))
    return isinstance(node, ast.Pass)


def _does_nothing(node: ast.AST) -> bool:
    """A docstring or `pass`."""
    if isinstance(node, ast.Expr):
        return isinstance(node.value, ast.Constant)
    return isinstance(node, ast.Pass)


def _gives_value(node: ast.AST) -> bool:
    """It returns or yields something other than None, outside any nested function."""
    if isinstance(node, ast.Return):
        return getattr(node.value, "value", node.value) is not None
    if isinstance(node, ast.Yield | ast.YieldFrom):
        return True
    return type(node) not in _SCOPES and any(map(_gives_value, ast.iter_child_nodes(node)))


def _answers_in_print(node: ast.stmt) -> bool:
    """A function that returns nothing, so what it prints is its substance."""
    return isinstance(node, FUNCTIONS) and not any(map(_gives_value, node.body))


class Outline:
    """The definitions that some statements reach, in the order in which they reach them.

    In a `program`, the statements are the whole of it. Prints count there, and where a function
    returns nothing.
    Attributes and methods are names that start with a dot.
    """

    def __init__(
        self,
        definitions: dict[str, list[ast.stmt]],
        imported: dict[str, str],
        start: list[ast.stmt],
        program: bool = False,
    ) -> None:
        self._imported, self._definitions = imported, definitions
        self._tokens: list[str | tuple[str, Scopes]] = []
        self._fingerprint = ""
        self._attributes: set[str] = set()
        self._declared: set[tuple[int, str]] = set()
        prints_count = program or any(map(_answers_in_print, start))
        self.reached = list(start)
        self.is_noise = _does_nothing if prints_count else is_noise
        if program:
            self._walk(start, (set(),))
            return
        reached = self.reached
        for node in reached:
            first = len(self._tokens)
            self._walk(node, ())
            for token in self._tokens[first:]:
                if type(token) is tuple and token[0] in definitions and not self._scope(*token):
                    reached += [each for each in definitions[token[0]] if each not in reached]

    def fingerprint(self) -> str:
        if not self._fingerprint:
            self._fingerprint = hashlib.sha256(self._text().encode()).hexdigest()[:24]
        return self._fingerprint

    def _text(self) -> str:
        numbers: dict[tuple[int, str], int] = {}
        words = []
        for token in self._tokens:
            if isinstance(token, str):
                words.append(token)
                continue
            name, scope = token[0], self._scope(*token)
            own = scope or name in self._definitions or name in self._attributes
            words.append(f"#{numbers.setdefault((scope, name), len(numbers))}" if own else name)
        return " ".join(words)

    def _scope(self, name: str, scopes: Scopes) -> int:
        """The identity of the scope that the name belongs to, or 0 for the top level."""
        for scope in scopes:
            if name in scope and (id(scope), name) not in self._declared:
                return id(scope)
        return 0

    def _name(self, name: str, scopes: Scopes, binds: bool) -> None:
        if binds and name.startswith("."):
            self._attributes.add(name)
        elif binds and scopes:
            scopes[0].add(name)
        elif not binds:
            name = name if name in self._definitions else self._imported.get(name, name)
        self._tokens.append((name, scopes))

    def _walk(self, node: Any, scopes: Scopes, in_class: bool = False) -> None:
        kind = type(node)
        if kind is ast.Name:
            binds = type(node.ctx) is not ast.Load
            self._name(f".{node.id}" if binds and in_class else node.id, scopes, binds)
        elif kind is list:
            self._tokens.append("[")
            for item in node:
                if not (isinstance(item, ast.stmt) and self.is_noise(item)):
                    self._walk(item, scopes, in_class)
            self._tokens.append("]")
        elif kind is ast.Constant or not hasattr(kind, "_fields"):
            self._tokens.append(ascii(getattr(node, "value", node)))
        elif kind is ast.arg:
            self._name(node.arg, scopes, binds=True)
        elif kind is ast.keyword:
            self._walk(node.value, scopes)
        elif kind is ast.Attribute:
            if getattr(node.value, "id", "") in self._imported and node.attr in self._definitions:
                self._name(node.attr, (), binds=False)  # helper.search
            else:
                self._walk(node.value, scopes)
                self._name(f".{node.attr}", (), type(node.ctx) is not ast.Load)
        elif kind is ast.Global or kind is ast.Nonlocal:
            self._declared |= {(id(scope), name) for scope in scopes[:1] for name in node.names}
        elif kind is ast.AnnAssign and node.value:
            self._walk(ast.Assign([node.target], node.value), scopes, in_class)
        else:
            self._compound(node, scopes, in_class)

    def _compound(self, node: Any, scopes: Scopes, in_class: bool) -> None:
        kind = type(node)
        self._tokens.append(kind.__name__)
        if name := getattr(node, "name", None):
            name = f".{name}" if in_class else name
            self._name(name, scopes, binds=True)
        if kind in _SCOPES:
            scopes = (set(), *scopes)
        in_class = kind is ast.ClassDef or (in_class and kind not in _SCOPES)
        for field in kind._fields:
            if field not in _IGNORED_FIELDS:
                self._walk(getattr(node, field, None), scopes, in_class)
