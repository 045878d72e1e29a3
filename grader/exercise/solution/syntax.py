"""Parse a teacher's Python file. Students' code is parsed only by the worker."""

import ast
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
