"""Slips in an operator or a condition."""

import ast
from collections.abc import Iterator
from itertools import pairwise

from grader.worker.repair.edits.code import Code, called
from grader.worker.repair.edits.edit import Edit

# What each operator may have been meant as: its neighbours, likeliest first, and long shots.
_MEANT: dict[type, tuple[list[str], list[str]]] = {
    ast.Lt: (["<=", ">"], [">=", "!=", "=="]),
    ast.LtE: (["<", ">="], ["==", ">"]),
    ast.Gt: ([">=", "<"], ["<=", "!=", "=="]),
    ast.GtE: ([">", "<="], ["==", "<"]),
    ast.Eq: (["!="], ["<=", ">=", "<", ">", "in"]),
    ast.NotEq: (["=="], ["<", ">", "not in"]),
    ast.In: (["not in"], ["=="]),
    ast.NotIn: (["in"], ["!="]),
    ast.Is: (["is not"], ["=="]),
    ast.IsNot: (["is"], ["!="]),
    ast.Add: (["-"], ["*"]),
    ast.Sub: (["+"], []),
    ast.Mult: (["+"], ["**", "/"]),
    ast.Div: (["//", "*"], ["%"]),
    ast.FloorDiv: (["/"], ["%"]),
    ast.Mod: (["//"], ["/"]),
    ast.Pow: ([], ["*"]),
    ast.BitXor: ([], ["**", "|"]),
    ast.BitOr: (["&"], []),
    ast.BitAnd: (["|"], []),
}
_ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)


def edits(code: Code, node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.Compare():
            lefts = [node.left, *node.comparators]
            for left, operator, right in zip(lefts, node.ops, node.comparators, strict=False):
                yield from _swaps(code, left, operator, right)
            yield from _comparison(code, node)
        case ast.BinOp():
            yield from _swaps(code, node.left, node.op, node.right)
            yield from _arithmetic(code, node)
        case ast.AugAssign():
            yield from _swaps(code, node.target, node.op, node.value, "=")
            yield code.edit(node, "assignment", 4, code.operator(node.target, node.value, "="))
        case ast.Assign(targets=[ast.Name() as target], value=value) if code.loop(node):
            yield code.edit(node, "assignment", 4.5, code.operator(target, value, "+="))
        case ast.Expr(value=ast.Compare(left=left, ops=[ast.Eq()], comparators=[right])):
            yield code.edit(node, "assignment", 0, code.operator(left, right, "="))
        case ast.Expr(value=ast.BinOp(left=ast.Name(id=name)) as value):
            yield code.replace(node, f"{name} = {code[value]}", "assignment", 0)
        case ast.BoolOp():
            yield from _logic(code, node)
        case ast.UnaryOp(operand=operand):
            yield code.replace(node, code.operand(operand), "negation", 3.5)
        case ast.Constant(value=bool(truth)):
            yield code.replace(node, str(not truth), "truth", 3)
    if isinstance(node, ast.If | ast.While | ast.IfExp):
        if not isinstance(node.test, ast.Compare | ast.UnaryOp):
            yield code.replace(node.test, f"not {code.operand(node.test)}", "condition", 5)
        yield from _truthiness(code, node.test)


def _swaps(
    code: Code, left: ast.AST, operator: ast.AST, right: ast.AST, suffix: str = ""
) -> Iterator[Edit]:
    near, far = _MEANT.get(type(operator), ([], []))
    first = 1.5 if isinstance(operator, (*_ORDERINGS, ast.Div)) else 3
    for rank, meant in enumerate(near):
        change = code.operator(left, right, meant + suffix)
        yield code.edit(left, "operator", first + 1.5 * rank, change)
    for rank, meant in enumerate(far):
        cost = 1 if isinstance(operator, ast.Is | ast.IsNot | ast.BitXor) else 4.5 + rank / 2
        yield code.edit(left, "other-operator", cost, code.operator(left, right, meant + suffix))


def _comparison(code: Code, node: ast.Compare) -> Iterator[Edit]:
    if len(node.ops) == 2:
        yield code.edit(node, "condition", 5.5, code.without([node.left, *node.comparators], 0))


def _truthiness(code: Code, test: ast.expr) -> Iterator[Edit]:
    """Test for None instead of for truth, since 0 and "" are false too."""
    for part in test.values if isinstance(test, ast.BoolOp) else [test]:
        value, verb = (part.operand, "is") if isinstance(part, ast.UnaryOp) else (part, "is not")
        if isinstance(value, ast.Name) or called(value) == "get":
            yield code.replace(part, f"{code[value]} {verb} None", "condition", 4)


def _arithmetic(code: Code, node: ast.BinOp) -> Iterator[Edit]:
    left, right = node.left, node.right
    yield code.replace(node, code.operand(left), "term", 2.8 if code[right] == "1" else 4.5)
    yield code.replace(node, code.operand(right), "term", 6)
    if not isinstance(node.op, ast.Mult | ast.BitOr | ast.BitAnd):
        swapped = code.put(left, code.operand(right)), code.put(right, code.operand(left))
        yield code.edit(node, "swap", 6 if code[right].isdigit() else 4.5, *swapped)
    if not isinstance(node.op, ast.Add | ast.Sub):
        return
    # `a + b / 2` for `(a + b) / 2`, and `a / b + 1` for `a / (b + 1)`.
    for inner, first, last in (
        (right, left, getattr(right, "left", None)),
        (left, getattr(left, "right", None), right),
    ):
        if isinstance(inner, ast.BinOp) and first and last:
            start, end = code.start(first), code.end(last)
            yield code.edit(node, "brackets", 4, (start, start, "("), (end, end, ")"))


def _logic(code: Code, node: ast.BoolOp) -> Iterator[Edit]:
    values = node.values
    other = "or" if isinstance(node.op, ast.And) else "and"
    swaps = [code.operator(a, b, other) for a, b in pairwise(values)]
    yield code.edit(node, "operator", 3, *swaps)
    for swap in swaps:
        yield code.edit(node, "other-operator", 5, swap)
    for index, value in enumerate(values):
        yield code.edit(value, "clause", 4, code.without(values, index))
        if index:  # A test that guards another must come first.
            swapped = code.put(values[0], code[value]), code.put(value, code[values[0]])
            yield code.edit(value, "swap", 5.5, *swapped)
    match values:
        case [ast.Compare(left=left, ops=[ast.Eq()]), *rest] if all(
            isinstance(value, ast.Constant) for value in rest
        ):  # `x == 1 or 2`.
            spelled = (code.put(value, f"{code[left]} == {code[value]}") for value in rest)
            yield code.edit(node, "condition", 0, *spelled)
