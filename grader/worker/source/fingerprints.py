"""Outline code so that renaming, comments, type hints and prints do not change it.

An outline's fingerprint finds exact copies, and its `Form` finds near ones.
"""

import ast
import hashlib
import itertools
import zlib
from collections import defaultdict
from functools import lru_cache
from typing import Any

from grader.protocol.job import LINES_IN_FILE
from grader.worker.source.bindings import DEFINITIONS, FUNCTIONS, SCOPES, Outside, Scope, bound_name
from grader.worker.source.reach import Reach

_IGNORED_FIELDS = {"name", "annotation", "returns", "type_comment", "type_params", "ctx"}
_BLOCKS = {"body", "orelse", "finalbody"}
_DIGITS = 24
_MOST_LINES = 1000  # The parent refuses a list with more items.
_MOST_TOKENS = 10_000
_FIRST_LETTER, _LETTERS = 0x100, 0xD000  # Neither a line break nor a surrogate.

_Name = tuple[Scope | None, str]
"""A name, with the scope that binds it. An attribute has none, and starts with a dot."""


def is_noise(node: ast.AST) -> bool:
    """Whether it is a docstring, a print, `pass`, or a block of nothing else."""
    if isinstance(node, ast.Expr):
        call = node.value
        if isinstance(call, ast.Call):
            return isinstance(call.func, ast.Name) and call.func.id in ("print", "pprint")
        return isinstance(call, ast.Constant)
    if isinstance(node, ast.If | ast.For):
        return all(map(is_noise, node.body + node.orelse))
    return isinstance(node, ast.Pass)


def _does_nothing(node: ast.AST) -> bool:
    """Whether it is a docstring or `pass`."""
    if isinstance(node, ast.Expr):
        return isinstance(node.value, ast.Constant)
    return isinstance(node, ast.Pass)


def _gives_value(node: ast.AST) -> bool:
    """Whether it returns or yields something other than None, outside any nested function."""
    if isinstance(node, ast.Return):
        return getattr(node.value, "value", node.value) is not None
    if isinstance(node, ast.Yield | ast.YieldFrom):
        return True
    return type(node) not in SCOPES and any(map(_gives_value, ast.iter_child_nodes(node)))


def _answers_in_print(node: ast.AST) -> bool:
    """Whether it is a function that returns nothing, so that what it prints is its substance."""
    return isinstance(node, FUNCTIONS) and not any(map(_gives_value, node.body))


@lru_cache(4096)
def _letter(word: str) -> str:
    """One character for a token. Own names share one, as do strings, and numbers but 0 and 1.

    So a table of constants or a ladder of `elif`s, which the task dictates, only repeats itself.
    """
    if word.startswith("#"):
        word = "#"
    elif word.endswith(("'", '"')):
        word = "text"
    elif word[:1].isdigit() and word not in ("0", "1"):
        word = "number"
    return chr(_FIRST_LETTER + zlib.crc32(word.encode()) % _LETTERS)


class Outline:
    """Some top-level statements and those that they use, with the student's names numbered.

    Prints count in a program, which `start` is the whole of, and where a function returns nothing.
    """

    def __init__(self, reach: Reach, start: list[ast.stmt], prints: bool | None = None) -> None:
        """`prints` overrules whether they count."""
        self._reach, self._code = reach, reach.bindings
        self._tokens: list[str | _Name] = []
        self._attributes: set[str] = set()
        """Those that the student's code assigns or defines."""
        self._read: set[str] = set()
        self._file = ""
        self._places: dict[int, tuple[str, int]] = {}
        """The file and line of each token that starts a statement or is a name."""
        self._spans: list[tuple[int, int, str]] = []
        """Tokens that tell nothing of copying, unless the variable named with them is read."""
        if prints is None:
            prints = self._code.program or any(map(_answers_in_print, start))
        self._is_noise = _does_nothing if prints else is_noise
        self._reached = list(start)
        for statement in self._reached:  # The walk adds to the list.
            self._file = self._code.scope[statement].file
            self._add_statement(statement)
        self._words = self._numbered()
        self.fingerprint = hashlib.sha256(" ".join(self._words).encode()).hexdigest()[:_DIGITS]

    def form(self, name: str) -> dict[str, object]:
        """The fields of a `Form`, which leaves out parameters and dead code."""
        letters = [*map(_letter, self._words), ""]
        for first, end, variable in self._spans:
            if variable not in self._read:
                letters[first:end] = [""] * (end - first)
        starts = [at for at in self._places if letters[at]]
        files: dict[str, int] = {}
        lines: dict[int, str] = defaultdict(str)
        for first, end in itertools.pairwise([*starts, len(letters)]):
            file, line = self._places[first]
            place = files.setdefault(file, len(files)) * LINES_IN_FILE + line
            lines[place] += "".join(letters[first:end])
        return {
            "name": name,
            "fingerprint": self.fingerprint,
            "tokens": "\n".join(lines.values())[:_MOST_TOKENS],
            "places": list(lines)[:_MOST_LINES],
            "files": list(files),
        }

    def _numbered(self) -> list[str]:
        """The tokens, with the student's own names as `#0`, `#1` and so on."""
        words: dict[str | _Name, str] = {}
        own = itertools.count()
        for token in dict.fromkeys(self._tokens):
            if isinstance(token, str):
                words[token] = token
            elif token[0] or token[1] in self._attributes:
                words[token] = f"#{next(own)}"
            else:
                words[token] = token[1]
        return [words[token] for token in self._tokens]

    def _add_statement(self, node: ast.stmt) -> None:
        if self._is_noise(node):
            return
        first = len(self._tokens)
        self._places[first] = self._file, node.lineno
        self._walk(node)
        match node:
            case ast.Assign(targets=[ast.Name(name)]) | ast.AugAssign(target=ast.Name(name)):
                self._spans.append((first, len(self._tokens), name))
            case ast.If(test=ast.Constant(False | 0), orelse=[]):
                self._spans.append((first, len(self._tokens), ""))

    def _add_attribute(self, name: str, is_assigned: bool) -> None:
        if is_assigned:
            self._attributes.add(f".{name}")
        self._tokens.append((None, f".{name}"))

    def _add_binding(self, node: ast.AST) -> None:
        scope = self._code.scope[node]
        if type(scope.node) is ast.ClassDef:
            self._add_attribute(bound_name(node), is_assigned=True)
        else:
            self._tokens.append((scope, bound_name(node)))

    def _add_use(self, node: ast.Name | ast.Attribute) -> bool:
        """Add what a name or a module's attribute stands for, and say whether that is known."""
        code = self._code
        if not (targets := code.imported(code.of(node))):
            return False
        if isinstance(target := targets[-1], Outside):
            self._tokens.append(target.dotted.removeprefix("builtins."))
        elif isinstance(target, ast.AST):
            self._add_binding(target)
            if not code.scope[target].outer and not code.program:
                used = dict.fromkeys(map(code.top_statement, self._reach.parts(targets)))
                self._reached += [each for each in used if each not in self._reached]
        return True

    def _walk(self, node: Any) -> None:
        kind = type(node)
        if kind is ast.Name:
            self._places[len(self._tokens)] = self._file, node.lineno
            if type(node.ctx) is ast.Load:
                self._read.add(node.id)
            if type(node.ctx) is ast.Store and node.id not in self._code.scope[node].declared:
                self._add_binding(node)
            elif not self._add_use(node):
                self._tokens.append(node.id)
        elif kind is list:
            self._tokens.append("[")
            for item in node:
                if isinstance(item, ast.stmt):
                    self._add_statement(item)
                else:
                    self._walk(item)
            self._tokens.append("]")
        elif kind is ast.Constant or not hasattr(kind, "_fields"):
            self._tokens.append(ascii(getattr(node, "value", node)))
        elif kind is ast.arg:
            self._add_binding(node)
        elif kind is ast.arguments:
            first = len(self._tokens)
            self._walk_fields(node)
            self._spans.append((first, len(self._tokens), ""))
        elif kind is ast.keyword:
            self._walk(node.value)
        elif kind is ast.Attribute:
            if not self._add_use(node):
                self._walk(node.value)
                self._add_attribute(node.attr, type(node.ctx) is not ast.Load)
        elif kind is ast.AnnAssign and node.value:
            self._walk(ast.Assign([node.target], node.value))
        elif kind is not ast.Global and kind is not ast.Nonlocal:
            self._walk_fields(node)

    def _walk_fields(self, node: ast.AST) -> None:
        self._tokens.append(type(node).__name__)
        if bound_name(node):
            self._add_binding(node)
        if type(node) in DEFINITIONS:
            self._code.nodes(node)  # Its body is read only on demand.
        for field in node._fields:
            if field not in _IGNORED_FIELDS:
                value = getattr(node, field, None)
                # Work that is written below the starter's `return` is still the student's own.
                if field in _BLOCKS and type(value) is list:
                    self._code.include(node, value)
                self._walk(value)
