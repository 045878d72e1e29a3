"""List the changes of whole lines that turn a student's code into a right solution."""

import ast
import builtins
import io
import keyword
import tokenize
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from grader.protocol.tries import Change
from grader.worker.repair.borrowing import renaming
from grader.worker.repair.edits.code import Code, indent_of
from grader.worker.repair.surveying import span

_MOST_LINES = 300
"""Aligning costs the square of this."""
_KEPT_WORDS = {*keyword.kwlist, *vars(builtins)}
# Adding or removing a line costs 1.
_COST_OF_INDENTING = 0.5
_COST_OF_REWORDING = 0.7
"""It grows by up to 1 as the two lines have less in common."""


@dataclass(frozen=True)
class LogicalLine:
    """A statement, or the head of a block. It may run over several rows of the file."""

    depth: int
    words: tuple[str, ...]
    text: str
    indent: str
    start: int
    """Where its first row starts."""
    row_end: int
    """Where its last row ends, after any comment."""

    @cached_property
    def pieces(self) -> set[object]:
        return {*self.words, *pairwise(self.words)}


def _lines(code: Code, statements: Sequence[ast.stmt]) -> list[LogicalLine]:
    """The lines of these statements, without comments and docstrings."""
    rows = {row for statement in statements for row in span(statement)}
    found, depth = [], 0
    tokens: list[tokenize.TokenInfo] = []
    for token in tokenize.generate_tokens(io.StringIO(code.text).readline):
        depth += (token.type == tokenize.INDENT) - (token.type == tokenize.DEDENT)
        if token.type == tokenize.NEWLINE and tokens:
            (row, column), (last_row, last_column) = tokens[0].start, tokens[-1].end
            if row in rows and any(each.type != tokenize.STRING for each in tokens):
                words = tuple(each.string.replace('"', "'") for each in tokens)
                start, last_start = code.starts[row - 1], code.starts[last_row - 1]
                text = code.text[start + column : last_start + last_column]
                row_end = last_start + len(code.lines[last_row - 1].rstrip("\n"))
                found.append(
                    LogicalLine(depth, words, text, indent_of(code.lines[row - 1]), start, row_end)
                )
            tokens = []
        elif token.string.strip() and token.type != tokenize.COMMENT:
            tokens.append(token)
    return found


def _reached(code: Code, names: Sequence[str]) -> list[ast.stmt]:
    """The statements that the names lead to. A program has no names, and uses all."""
    return code.reached(names) if names else code.tree.body


def _with_imports(code: Code, statements: list[ast.stmt]) -> list[ast.stmt]:
    """The statements, with the imports that they may need."""
    used = {"*", *code.mentions(*statements)}

    def is_needed(node: ast.stmt) -> bool:
        aliases = node.names if isinstance(node, ast.Import | ast.ImportFrom) else []
        return any((each.asname or each.name).partition(".")[0] in used for each in aliases)

    return [node for node in code.tree.body if node in statements or is_needed(node)]


def shape(text: str, names: Sequence[str]) -> list[int]:
    """Digests of each two and three words in a row, with the author's own names blanked."""
    code = Code(text)
    words = ["\n"]
    for line in _lines(code, _reached(code, names))[:_MOST_LINES]:
        for word in line.words:
            is_own = word.isidentifier() and word not in _KEPT_WORDS and words[-1] != "."
            words.append("_" if is_own else word)
        words.append("\n")
    runs = (words[start : start + size] for size in (2, 3) for start in range(len(words) - 1))
    return sorted({zlib.crc32(ascii(run).encode()) for run in runs})


def _cost(old: LogicalLine, new: LogicalLine) -> float:
    cost = _COST_OF_INDENTING * (old.depth != new.depth)
    if old.words != new.words:
        cost += _COST_OF_REWORDING + len(old.pieces ^ new.pieces) / len(old.pieces | new.pieces)
    return cost


def _aligned(
    old: list[LogicalLine], new: list[LogicalLine]
) -> Iterator[tuple[LogicalLine | None, LogicalLine | None]]:
    """Pair the lines at least cost. A line that is added or removed is paired with None."""
    best = {(len(old), len(new)): (0.0, 0, 0)}  # The cost from here on, and the step to take.
    for i in reversed(range(len(old) + 1)):
        for j in reversed(range(len(new) + 1)):
            steps = [(1.0, 1, 0), (1.0, 0, 1)]
            if i < len(old) and j < len(new):
                steps.append((_cost(old[i], new[j]), 1, 1))
            ways = [
                (c + best[i + a, j + b][0], a, b) for c, a, b in steps if (i + a, j + b) in best
            ]
            best[i, j] = min(ways, default=(0.0, 0, 0))
    i = j = 0
    while i < len(old) or j < len(new):
        _, down, across = best[i, j]
        yield old[i] if down else None, new[j] if across else None
        i, j = i + down, j + across


def _indent(own: list[LogicalLine], depth: int, place: int) -> str:
    """The student's nearest indentation of this depth."""
    if alike := [line for line in own if line.depth == depth]:
        return min(alike, key=lambda line: abs(line.row_end - place)).indent
    one_level = next((line.indent for line in own if line.depth == 1), "    ")
    return _indent(own, depth - 1, place) + one_level if depth else ""


def _edits(own: list[LogicalLine], theirs: list[LogicalLine]) -> list[list[Change]]:
    """An edit for each line that differs. A new `return` takes out the lines that it cuts off."""
    found: list[list[Change]] = []
    place = max(own[0].start - 1, 0)  # The end of the row above.
    new_return: LogicalLine | None = None
    for old, new in _aligned(own, theirs):
        if old and not new:
            if not (new_return and old.depth >= new_return.depth):
                found.append([])
                new_return = None
            found[-1].append((max(old.start - 1, 0), old.row_end, ""))
        elif new and not old:
            added = _indent(own, new.depth, place) + new.text
            found.append([(place, place, f"\n{added}" if place else f"{added}\n")])
        elif old and new and _cost(old, new):
            indent = old.indent if old.depth == new.depth else _indent(own, new.depth, place)
            wording = old.text if old.words == new.words else new.text
            found.append([(old.start, old.start + len(old.indent + old.text), indent + wording)])
        if new:
            returned_before = old and (old.depth, old.words[0]) == (new.depth, "return")
            new_return = new if new.words[0] == "return" and not returned_before else None
        place = old.row_end if old else place
    return found


def changes(
    text: str, right: str, names: Sequence[str], graded: Sequence[str], settled: Sequence[str] = ()
) -> tuple[int, list[list[Change]]]:
    """How many lines the names reach in the student's text, and the edits of those lines.

    The `settled` functions are right in both, so they are neither counted nor changed.
    """
    student, solution = Code(text), Code(right)
    tree = ast.Module(_with_imports(solution, _reached(solution, names)), [])
    shared = sorted(solution.mentions(*tree.body).intersection(graded))
    statements = _reached(student, [*names, *shared] if names else [])
    renaming.adapt(tree, ast.Module(statements, []), graded)
    solution = Code(ast.unparse(tree))
    own, theirs = (
        _lines(code, [each for each in body if getattr(each, "name", "") not in settled])
        for code, body in ((student, statements), (solution, solution.tree.body))
    )
    if not own or max(len(own), len(theirs)) > _MOST_LINES:
        return 0, []
    return len(own), _edits(own, theirs)
