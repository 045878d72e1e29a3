"""A test that is missing: for empty input, for a base case, or for an index out of bounds."""

import ast
from collections.abc import Iterator

from grader.protocol.tries import Change
from grader.worker.repair.edits import layout
from grader.worker.repair.edits.code import Code, called, parameters
from grader.worker.repair.edits.edit import Edit

_OF_A_SEQUENCE = {"len", "enumerate", "max", "min", "list"}


def edits(code: Code, node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.FunctionDef():
            yield from _empty(code, node)
        case ast.Subscript(ctx=ast.Load()) if not isinstance(code.parent[node], ast.Subscript):
            yield from _negative(code, node)
        case ast.Compare():
            yield code.edit(node, "guard", 4, _lower_bound(code, node))
        case ast.BoolOp(values=values):
            if changes := [change for value in values if (change := _lower_bound(code, value))]:
                yield code.edit(node, "guard", 3, *changes)
    if isinstance(node, ast.If | ast.While):
        yield from _short(code, node.test)


def _lower_bound(code: Code, node: ast.AST) -> Change | None:
    """Add `0 <=` where an index is kept below the length: a negative one counts from the end."""
    match node:
        case ast.Compare(left=ast.Name() | ast.BinOp(), ops=[ast.Lt() | ast.LtE()]):
            return code.put(node, f"0 <= {code[node]}")
        case ast.Compare(
            left=ast.Name(id=name), ops=[ast.Gt() | ast.GtE() as sign], comparators=[limit]
        ):
            return code.put(
                node, f"not 0 <= {name} {'<=' if isinstance(sign, ast.Gt) else '<'} {code[limit]}"
            )
    return None


def _sequences(code: Code, function: ast.FunctionDef) -> set[str]:
    found: set[str] = set()
    for node in code.walk(function):
        match node:
            case ast.Subscript(value=held) | ast.For(iter=held) | ast.comprehension(iter=held):
                found.add(code[held])
            case ast.Call(args=[held]) if called(node) in _OF_A_SEQUENCE:
                found.add(code[held])
    return found


def _empty(code: Code, function: ast.FunctionDef) -> Iterator[Edit]:
    """Add a test for empty input. These rank low, as they pass tests without mending a cause."""
    first, sequences = layout.opening(function), _sequences(code, function)
    returned = [code[node] for node in code.own(function) if isinstance(node, ast.Return)]
    is_test = "return True" in returned or "return False" in returned
    answers = ["False", "True"] if is_test else ["0", "[]", "None", '""', "False", "1"]
    for name in parameters(function):
        test, cost = (f"not {name}", 4.6) if name in sequences else (f"{name} == 0", 5.6)
        for rank, answer in enumerate(answers):
            lines = layout.conditional(code, test, f"return {answer}")
            yield code.edit(first, "guard", cost + rank / 4, layout.before(code, first, *lines))
        if name in sequences:  # The last item is handled as if another came after it.
            for statement in code.own(function):
                if isinstance(statement, ast.If) and _leaves(statement):
                    lines = layout.conditional(code, f"len({name}) == 1", "return True")
                    if is_test and name in code.mentions(statement.test):
                        yield code.edit(
                            statement, "guard", 5, layout.after(code, statement, *lines)
                        )


def _leaves(statement: ast.If) -> bool:
    return isinstance(statement.body[-1], ast.Return | ast.Continue) and not statement.orelse


def _negative(code: Code, node: ast.Subscript) -> Iterator[Edit]:
    indices: list[str] = []
    held: ast.expr = node
    while isinstance(held, ast.Subscript):
        if isinstance(held.slice, ast.Name | ast.BinOp):
            indices.insert(0, code[held.slice])
        held = held.value
    if not indices or not code.function(node):
        return
    statement = layout.statement_of(code, node)
    holder = code.parent[statement]
    # Catching IndexError is the usual way to miss the negative indices.
    is_caught = isinstance(holder, ast.Try)
    test = " or ".join(f"{index} < 0" for index in indices)
    action = "continue" if code.loop(statement) else "return False"
    cost = 4.5 if len(indices) > 1 else 6.5
    lines = layout.conditional(code, test, action)
    yield code.edit(
        node, "guard", 1.5 if is_caught else cost, layout.before(code, statement, *lines)
    )


def _short(code: Code, test: ast.expr) -> Iterator[Edit]:
    """Guard a condition that looks at an item that may not be there."""
    for node in code.walk(test):
        match node:
            case ast.Subscript(value=ast.Name(id=name), slice=index) if not isinstance(
                index, ast.Slice
            ):
                is_end = code[index] in ("0", "-1")
                present = name if is_end else f"{code[index]} < len({name})"
                absent = f"not {name}" if is_end else f"{code[index]} >= len({name})"
                rest = code.operand(test) if isinstance(test, ast.BoolOp) else code[test]
                yield code.replace(test, f"{present} and {rest}", "guard", 5.5)
                yield code.replace(test, f"{absent} or {code[test]}", "guard", 5.5)
