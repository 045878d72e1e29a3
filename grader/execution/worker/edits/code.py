"""A file's syntax tree beside its text, so that a change of a node becomes a change of text."""

import ast
import re
import warnings
from collections.abc import Iterator

from grader.execution.worker.edits.edit import Change, Edit

# Python ends lines at these only, while `str.splitlines` also ends them at a form feed.
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")


def lines_of(text: str) -> list[str]:
    return _LINE.findall(text)


def indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


def parse(text: str) -> ast.Module:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(text)


class Code:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tree = parse(text)
        self.lines = lines_of(text)
        self.starts = [0]
        for line in self.lines:
            self.starts.append(self.starts[-1] + len(line))
        self.newline = "\r\n" if "\r\n" in text else "\n"
        self.parent: dict[ast.AST, ast.AST] = {}
        self._below: dict[ast.AST, list[ast.AST]] = {}
        self._index(self.tree)

    def _index(self, node: ast.AST) -> list[ast.AST]:
        below = self._below[node] = [node]
        for child in self._children(node):
            self.parent[child] = node
            below += self._index(child)
        return below

    def _children(self, node: ast.AST) -> Iterator[ast.AST]:
        hint = getattr(node, "annotation", None) or getattr(node, "returns", None)
        for child in ast.iter_child_nodes(node):
            if isinstance(node, ast.FormattedValue) and not self._is_placed(child):
                continue
            if child is not hint and child._fields + child._attributes:
                yield child

    def _is_placed(self, node: ast.AST) -> bool:
        """Before Python 3.12, the positions of code in an f-string are sometimes wrong."""
        try:
            return ast.unparse(parse(self[node])) == ast.unparse(node)
        except (SyntaxError, IndexError, UnicodeError):
            return False

    def walk(self, *nodes: ast.AST) -> list[ast.AST]:
        """These nodes and all within them, in order, without type hints and operators."""
        return [each for node in nodes for each in self._below.get(node, ())]

    def around(self, node: ast.AST) -> Iterator[ast.AST]:
        """The nodes that hold this one, from the nearest."""
        while node in self.parent:
            node = self.parent[node]
            yield node

    def _offset(self, line: int, column_bytes: int) -> int:
        text = self.lines[line - 1]
        column = column_bytes if text.isascii() else len(text.encode()[:column_bytes].decode())
        return self.starts[line - 1] + column

    def start(self, node: ast.AST) -> int:
        return self._offset(vars(node)["lineno"], vars(node)["col_offset"])

    def end(self, node: ast.AST) -> int:
        return self._offset(vars(node)["end_lineno"], vars(node)["end_col_offset"])

    def __getitem__(self, node: ast.AST) -> str:
        return self.text[self.start(node) : self.end(node)]

    def put(self, node: ast.AST, text: str) -> Change:
        return self.start(node), self.end(node), text

    def edit(self, node: ast.AST, kind: str, cost: float, *changes: Change) -> Edit:
        return Edit(changes, vars(node)["lineno"], kind, cost)

    def replace(self, node: ast.AST, text: str, kind: str, cost: float) -> Edit:
        return self.edit(node, kind, cost, self.put(node, text))

    def operator(self, left: ast.AST, right: ast.AST, text: str) -> Change:
        """Replace the operator between two nodes, among any brackets and comments."""
        start = self.end(left)
        gap = self.text[start : self.start(right)]
        gap = re.sub(r"#[^\r\n]*|[()\\]", lambda found: " " * len(found[0]), gap)
        first, last = start + len(gap) - len(gap.lstrip()), start + len(gap.rstrip())
        if text[0].isalpha() and gap == gap.strip():
            text = f" {text} "
        return first, last, text
