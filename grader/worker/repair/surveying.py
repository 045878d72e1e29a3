"""List the edits of a submission that could change what it does in one case."""

import ast
import difflib
import re
from bisect import bisect_right
from itertools import accumulate

from grader.common import cells
from grader.protocol.tries import TO_LOAD
from grader.worker.repair import edits
from grader.worker.repair.edits import Edit
from grader.worker.source import magics
from grader.worker.source.sources import Sources

_LONGEST_FILE_CHARACTERS = 60_000
_MOST_RENAMINGS = 3


def span(node: ast.stmt) -> range:
    """The lines of a statement, with any decorators."""
    first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
    return range(first, (node.end_lineno or node.lineno) + 1)


def _without_magics(text: str) -> str:
    """A notebook's text as Python, with every other character where it was."""
    lines = text.split("\n")
    for cell in cells.split(text):
        for index, plain in enumerate(magics.plain_python(cell.code).split("\n"), cell.offset):
            if index < len(lines) and lines[index] != plain:
                indent = plain[: len(plain) - len(plain.lstrip())]
                filler = f"{indent}0" if plain.strip() else ""
                lines[index] = filler.ljust(len(lines[index]))[: len(lines[index])]
    return "\n".join(lines)


def _nodes(sources: Sources, file: str) -> list[ast.stmt]:
    """The top-level statements that compile, without the stand-ins for those that do not."""
    nodes = sources.nodes(file)
    defining = ast.FunctionDef | ast.ClassDef
    labels = sources.left_out.faults
    return [n for n in nodes if not (isinstance(n, defining) and ast.get_docstring(n) in labels)]


def _only(nodes: list[ast.stmt], text: str) -> str:
    """The text with spaces in place of every line outside these statements."""
    kept = {line for node in nodes for line in span(node)}
    numbered = enumerate(text.split("\n"), 1)
    return "\n".join(line if number in kept else " " * len(line) for number, line in numbered)


def _idle_lines(nodes: list[ast.stmt], ran: set[int]) -> set[int]:
    """The lines of the statements of which nothing ran."""
    parts = (part for node in nodes for part in ast.walk(node) if isinstance(part, ast.stmt))
    return {line for part in parts if ran.isdisjoint(span(part)) for line in span(part)}


def _within_reach(found: list[Edit], text: str, idle: set[int]) -> list[Edit]:
    starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]

    def is_idle(start: int, end: int, new: str) -> bool:
        # A line that is added, moved or dedented may land in a neighbouring block that does run.
        if "\n" in new or not (new + text[start:end]).strip():
            return False
        first, last = bisect_right(starts, start), bisect_right(starts, end)
        return idle.issuperset(range(first, last + 1))

    return [edit for edit in found if not all(is_idle(*change) for change in edit.changes)]


def _is_imported(name: str, nodes: list[ast.stmt]) -> bool:
    aliases = (each for node in nodes if isinstance(node, ast.ImportFrom) for each in node.names)
    return any((alias.asname or alias.name) in (name, "*") for alias in aliases)


def _renamings(nodes: list[ast.stmt], text: str, names: list[str]) -> list[Edit]:
    """Give a definition a name that the case needs and the file lacks, nearest name first."""
    lines = {n.name: n.lineno for n in nodes if isinstance(n, ast.FunctionDef | ast.ClassDef)}
    found = []
    for name in (name for name in names if name not in lines and not _is_imported(name, nodes)):
        others = [other for other in lines if other not in names]
        for other in difflib.get_close_matches(name, others, _MOST_RENAMINGS, 0):
            uses = re.finditer(rf"(?<![\w.]){other}(?=\s*\()|(?<=class ){other}\b", text)
            found.append(Edit(tuple((*use.span(), name) for use in uses), lines[other], TO_LOAD, 0))
    return found


def of_file(sources: Sources, file: str, names: list[str], ran: set[int]) -> list[Edit]:
    """List a file's edits, likeliest first. `ran` holds the lines that the case ran."""
    text = sources.texts[file]
    if len(text) > _LONGEST_FILE_CHARACTERS:
        return []
    if file in sources.notebooks:
        text = _without_magics(text)
    nodes, found = _nodes(sources, file), []
    try:
        compile(text, file, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    except (SyntaxError, ValueError):
        found = edits.repairs(text)
        text = _only(nodes, text)
    found += _renamings(nodes, text, names)
    if ran:
        found += _within_reach(edits.of(text, names), text, _idle_lines(nodes, ran))
    return found
