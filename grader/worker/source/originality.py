"""How much of some code is its author's own, and which names and comments they chose."""

import ast
import re
import zlib
from collections.abc import Callable

from grader.worker.source.bindings import FUNCTIONS

_MOST_MARKS = 20
_DIGESTS = 10**9  # The parent takes no larger number.
_SHORTEST_NAME = 4
_FEWEST_WORDS = 4
_COMMENT = re.compile(r"(?:^|\s)#(.*)")
_WORD = re.compile(r"\w+")
_TABLES = {ast.List, ast.Tuple, ast.Set, ast.Dict}
_COUNTED = (ast.expr, ast.stmt)
_NOT_CODE = {"annotation", "returns", "ctx", "op", "ops"}

Shape = tuple[str, ...]
"""The kinds of a statement and of its expressions, without the statements nested in it."""


def _children(node: ast.AST) -> list[ast.AST]:
    """Quicker than `ast.iter_child_nodes`, and without type hints and operators."""
    found: list[ast.AST] = []
    for field in node._fields:
        if field not in _NOT_CODE:
            value = getattr(node, field, None)
            if type(value) is list:
                found += [each for each in value if isinstance(each, ast.AST)]
            elif isinstance(value, ast.AST):
                found.append(value)
    return found


def _has_variable(node: ast.AST) -> bool:
    if type(node) is ast.Name:
        return node.id != "print"
    return type(node) is not ast.Constant and any(map(_has_variable, _children(node)))


def _is_given_text(node: ast.AST) -> bool:
    """A table of constants, or a print of them. The task usually dictates both."""
    is_print = type(node) is ast.Call and getattr(node.func, "id", "") == "print"
    return (is_print or type(node) in _TABLES) and not _has_variable(node)


class Marks:
    """What some statements are made of, found in one walk."""

    def __init__(self, nodes: list[ast.stmt], is_noise: Callable[[ast.AST], bool]) -> None:
        self.shapes: set[Shape] = set()
        """A set, since the tenth `elif` of a ladder is no more telling than the first."""
        self.names: set[str] = set()
        """The variables that the code assigns. The task often names functions and parameters."""
        self._waiting = list(nodes)
        while self._waiting:
            node, kinds = self._waiting.pop(), list[str]()
            self._add(node, kinds)
            if not is_noise(node):
                self.shapes.add(tuple(kinds))

    def _add(self, node: ast.AST, kinds: list[str]) -> None:
        if isinstance(node, _COUNTED):
            kinds.append(type(node).__name__)
        if type(node) is ast.Name:
            if type(node.ctx) is ast.Store and len(node.id) >= _SHORTEST_NAME:
                self.names.add(node.id)
        elif type(node) is not ast.Constant and not _is_given_text(node):
            for child in _children(node):
                if isinstance(child, ast.stmt):
                    self._waiting.append(child)
                else:
                    self._add(child, kinds)


def comments(text: str, within: list[ast.stmt] | None = None) -> set[str]:
    """The longer comments, in the whole text or only inside some functions."""
    lines = text.split("\n")
    if within is not None:
        functions = (node for node in within if isinstance(node, FUNCTIONS))
        lines = [line for node in functions for line in lines[node.lineno - 1 : node.end_lineno]]
    found = (_COMMENT.search(line) for line in lines if "#" in line)
    worded = (_WORD.findall(each[1].casefold()) for each in found if each)
    return {" ".join(words) for words in worded if len(words) >= _FEWEST_WORDS}


def digests(texts: set[str]) -> list[int]:
    sums = (zlib.crc32(text.encode(errors="replace")) % _DIGESTS for text in texts)
    return sorted(sums)[:_MOST_MARKS]
