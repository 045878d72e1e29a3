"""How much of some code is its author's own, and which names and comments they chose."""

import ast
import re
import zlib
from collections.abc import Callable, Iterator

from grader.execution.worker.fingerprints import FUNCTIONS

_MOST_MARKS = 20
_DIGESTS = 10**9  # The parent takes no larger number.
_SHORTEST_NAME = 4
_FEWEST_WORDS = 4
_COMMENT = re.compile(r"(?:^|\s)#(.*)")
_TABLES = (ast.List, ast.Tuple, ast.Set, ast.Dict)

Shape = tuple[str, ...]
"""The kinds of a statement and of its expressions, without the statements nested in it."""


def _is_given_text(node: ast.AST) -> bool:
    """A table of constants, or a print of them. The task usually dictates both."""
    is_print = isinstance(node, ast.Call) and getattr(node.func, "id", "") == "print"
    if not is_print and not isinstance(node, _TABLES):
        return False
    return all(part.id == "print" for part in ast.walk(node) if isinstance(part, ast.Name))


def _kinds(node: ast.AST, nested: list[ast.stmt]) -> Iterator[str]:
    if isinstance(node, ast.stmt | ast.expr):
        yield type(node).__name__
    if _is_given_text(node):
        return
    hints = getattr(node, "annotation", None), getattr(node, "returns", None)
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.stmt):
            nested.append(child)
        elif child not in hints:
            yield from _kinds(child, nested)


def shapes(nodes: list[ast.stmt], is_noise: Callable[[ast.AST], bool]) -> set[Shape]:
    """A set, since the tenth `elif` of a ladder is no more telling than the first."""
    waiting, found = list(nodes), set()
    while waiting:
        if not is_noise(node := waiting.pop()):
            found.add(tuple(_kinds(node, waiting)))
    return found


def names(nodes: list[ast.stmt]) -> set[str]:
    """The variables that the code assigns. The task often names functions and parameters."""
    parts = (part for node in nodes for part in ast.walk(node) if isinstance(part, ast.Name))
    assigned = {part.id for part in parts if isinstance(part.ctx, ast.Store)}
    return {name for name in assigned if len(name) >= _SHORTEST_NAME}


def comments(text: str, within: list[ast.stmt] | None = None) -> set[str]:
    """The longer comments, in the whole text or only inside some functions."""
    lines = text.split("\n")
    if within is not None:
        functions = (node for node in within if isinstance(node, FUNCTIONS))
        lines = [line for node in functions for line in lines[node.lineno - 1 : node.end_lineno]]
    found = (_COMMENT.search(line) for line in lines if "#" in line)
    worded = (re.findall(r"\w+", each[1].casefold()) for each in found if each)
    return {" ".join(words) for words in worded if len(words) >= _FEWEST_WORDS}


def digests(texts: set[str]) -> list[int]:
    sums = (zlib.crc32(text.encode(errors="replace")) % _DIGESTS for text in texts)
    return sorted(sums)[:_MOST_MARKS]
