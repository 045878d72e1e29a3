"""Changes that add, remove and move whole statements, in the file's own indentation."""

import ast

from grader.common.text import lines_of
from grader.protocol.tries import Change
from grader.worker.repair.edits.code import Code, indent_of
from grader.worker.source.sources import is_docstring


def block(code: Code, statement: ast.stmt) -> list[ast.stmt]:
    """The statement and its siblings."""
    fields: dict[str, list[ast.stmt]] = vars(code.parent[statement])
    return next(
        b for name in ("body", "orelse", "finalbody") if statement in (b := fields.get(name, []))
    )


def following(code: Code, statement: ast.stmt) -> list[ast.stmt]:
    siblings = block(code, statement)
    return siblings[siblings.index(statement) + 1 :]


def statement_of(code: Code, node: ast.AST) -> ast.stmt:
    return next(each for each in (node, *code.around(node)) if isinstance(each, ast.stmt))


def opening(function: ast.FunctionDef) -> ast.stmt:
    """The first statement that does something."""
    doing = (s for s in function.body if not is_docstring(s))
    return next(
        (s for s in doing if not isinstance(s, ast.Global | ast.Nonlocal)), function.body[0]
    )


def is_elif(code: Code, statement: ast.AST) -> bool:
    return isinstance(statement, ast.If) and code.text.startswith("elif", code.start(statement))


def indent(code: Code, statement: ast.stmt) -> str:
    return indent_of(code.lines[statement.lineno - 1])


def starts_line(code: Code, statement: ast.stmt) -> bool:
    return statement.col_offset == len(indent(code, statement))


def rows(code: Code, statement: ast.stmt) -> tuple[int, int] | None:
    """The offsets of a statement's lines, unless it shares them."""
    end = code.starts[statement.end_lineno or statement.lineno]
    rest = code.text[code.end(statement) : end].strip("; \t\r\n")
    if starts_line(code, statement) and (not rest or rest.startswith("#")):
        return code.starts[statement.lineno - 1], end
    return None


def text_of(code: Code, statement: ast.stmt, text: str = "") -> list[str]:
    """The lines of a statement, or of a changed copy, without the indentation that they share."""
    margin = indent(code, statement)
    return [line.rstrip("\r\n").removeprefix(margin) for line in lines_of(text or code[statement])]


def step(code: Code) -> str:
    """One level of indentation."""
    bodies = (vars(statement).get("body") for statement in code.tree.body)
    return next(filter(None, (indent(code, body[0]) for body in bodies if body)), "    ")


def _are_simple(lines: tuple[str, ...]) -> bool:
    return not any(line.endswith(":") for line in lines)


def before(code: Code, statement: ast.stmt, *lines: str) -> Change | None:
    if is_elif(code, statement) or getattr(statement, "decorator_list", None):
        return None
    if starts_line(code, statement):
        at, margin = code.starts[statement.lineno - 1], indent(code, statement)
        return at, at, "".join(margin + line + code.newline for line in lines)
    at = code.start(statement)
    return (at, at, "; ".join(lines) + "; ") if _are_simple(lines) else None


def after(code: Code, statement: ast.stmt, *lines: str) -> Change | None:
    if span := rows(code, statement):
        at, margin = span[1], indent(code, statement)
        if code.text[at - 1] not in "\r\n":
            return at, at, "".join(code.newline + margin + line for line in lines)
        return at, at, "".join(margin + line + code.newline for line in lines)
    at = code.end(statement)
    return (at, at, "; " + "; ".join(lines)) if _are_simple(lines) else None


def instead(code: Code, statement: ast.stmt, *lines: str) -> Change | None:
    if starts_line(code, statement):
        return code.put(statement, (code.newline + indent(code, statement)).join(lines))
    if _are_simple(lines):
        return code.put(statement, "; ".join(lines))
    if len(block(code, statement)) > 1:
        return None
    # The statement follows a colon, and needs lines of its own.
    margin = code.newline + indent(code, statement) + step(code)
    start = len(code.text[: code.start(statement)].rstrip())
    return start, code.end(statement), "".join(margin + line for line in lines)


def remove(code: Code, statement: ast.stmt) -> Change:
    span = rows(code, statement)
    if span and (len(block(code, statement)) > 1 or is_elif(code, statement)):
        return *span, ""
    return code.put(statement, "pass")


def reindent(code: Code, statement: ast.stmt, margin: str) -> list[Change | None]:
    if not rows(code, statement) or is_elif(code, statement):
        return [None]
    old = indent(code, statement)
    return [
        (code.starts[row], code.starts[row] + len(old), margin)
        for row in range(statement.lineno - 1, statement.end_lineno or 0)
        if code.lines[row].startswith(old) and code.lines[row].strip()
    ]


def conditional(code: Code, test: str, action: str) -> tuple[str, str]:
    return f"if {test}:", step(code) + action
