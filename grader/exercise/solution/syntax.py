"""Parse a teacher's Python file. Students' code is parsed only by the worker."""

import ast
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from grader.common import decoding, text
from grader.common.errors import InputError
from grader.common.files import shown

FunctionNode = ast.FunctionDef | ast.AsyncFunctionDef
DefinitionNode = FunctionNode | ast.ClassDef


def parse(path: Path, data: bytes) -> tuple[str, ast.Module]:
    """The file's text and its tree. A syntax error is an `InputError` at its line."""
    source = text.decode(decoding.utf8_source(data))
    try:
        return source, ast.parse(source)
    except (SyntaxError, ValueError) as error:
        line, reason = getattr(error, "lineno", 1) or 1, getattr(error, "msg", error)
        raise InputError(f"{shown(path)}:{line}: {reason}. Mend that line.") from None


def strings(*trees: ast.AST) -> list[str]:
    """The strings that are written out in the code and are not empty, sorted."""
    nodes = (node for tree in trees for node in ast.walk(tree))
    values = (node.value for node in nodes if isinstance(node, ast.Constant))
    return sorted({value for value in values if isinstance(value, str) and value})


def first_line(node: ast.stmt) -> int:
    """Where a statement starts, with any decorators."""
    return min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))


def is_autouse(function: FunctionNode) -> bool:
    """Whether it is a fixture that pytest runs unasked."""
    keywords = (k for each in function.decorator_list for k in getattr(each, "keywords", ()))
    return any(each.arg == "autouse" for each in keywords)


def words(*trees: ast.AST) -> Iterator[str]:
    """Yield whatever could be a name: an argument may be a fixture's, and text go to `getattr`."""
    for node in (node for tree in trees for node in ast.walk(tree)):
        match node:
            case ast.Name(id=word) | ast.Attribute(attr=word) | ast.arg(arg=word):
                yield word
            case ast.Constant(value=str(word)):
                yield word


def reached(start: Iterable[ast.AST], by_name: Mapping[str, list[ast.AST]]) -> list[ast.AST]:
    """List some pieces of code, and all those in `by_name` that they mention, directly or not."""
    found, waiting = list(start), dict(by_name)
    for piece in found:
        found += [each for word in words(piece) for each in waiting.pop(word, ())]
    return found
