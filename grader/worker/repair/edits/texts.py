"""Slips in a piece of text: its capitals, its spaces and its punctuation."""

import ast
import re
from collections.abc import Iterator

from grader.worker.repair.edits.code import Code, called
from grader.worker.repair.edits.edit import Edit
from grader.worker.source.sources import is_docstring

_ONE_LINE = re.compile(r"""([fF]?)(["'])((?:(?!\2).)*)\2""")


def edits(code: Code, node: ast.AST) -> Iterator[Edit]:
    holder = code.parent[node]
    if isinstance(holder, ast.JoinedStr | ast.FormattedValue) or is_docstring(holder):
        return
    is_text = isinstance(node, ast.Constant) and isinstance(node.value, str)
    if (is_text or isinstance(node, ast.JoinedStr)) and (found := _ONE_LINE.fullmatch(code[node])):
        prefix, quote, text = found.groups()
        if not prefix and re.search(r"\{[A-Za-z_]", text) and not isinstance(holder, ast.Attribute):
            yield code.replace(node, "f" + code[node], "text", 0.5)
        if re.fullmatch(r"-?[1-9][0-9]*|0|True|False|None", text):
            yield code.replace(node, text, "text", 3)
        variants = [] if prefix or "\\" in text else [text.lower(), text.upper(), text.title()]
        if _is_shown(code, node):
            variants += _misprints(text)
        for variant in variants:
            yield code.replace(node, prefix + quote + variant + quote, "text", 5.2)
    if isinstance(node, ast.Call) and called(node) == "print" and node.args and not node.keywords:
        at = code.end(node.args[-1])
        for option in ('end=""', 'end=" "', 'sep=""'):
            yield code.edit(node, "text", 5.8, (at, at, f", {option}"))


def _is_shown(code: Code, node: ast.AST) -> bool:
    """Whether text may be for people to read, and is not only looked for or compared."""
    holder = code.parent[node]
    return not isinstance(holder, ast.Compare) and called(holder) not in ("replace", "find")


def _misprints(text: str) -> Iterator[str]:
    yield from (text.strip(), text + " ", " " + text, text.replace("  ", " "))
    yield from (text[:1].swapcase() + text[1:], text.rstrip(".!:"), text.removesuffix("\\n"))
    if any(map(str.isalpha, text)):
        yield from (text.rstrip(".!:") + mark for mark in ".!:")
