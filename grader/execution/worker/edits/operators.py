"""Slips in an operator or a number."""

import ast
from collections.abc import Iterator

from grader.execution.worker.edits.code import Code
from grader.execution.worker.edits.edit import Edit

# What each operator may have been meant as, likeliest first.
_MEANT: dict[type, str] = {
    ast.Lt: "<=,>,>=,!=,==",
    ast.LtE: "<,>=,==,>",
    ast.Gt: ">=,<,<=,!=,==",
    ast.GtE: ">,<=,==,<",
    ast.Eq: "!=,<=,>=,<,>,in",
    ast.NotEq: "==,<,>,not in",
    ast.In: "not in,==",
    ast.NotIn: "in,!=",
    ast.Is: "==,is not",
    ast.IsNot: "!=,is",
    ast.Add: "-,*",
    ast.Sub: "+",
    ast.Mult: "+,**,/",
    ast.Div: "//,*,%",
    ast.FloorDiv: "/,%",
    ast.Mod: "//,/",
    ast.Pow: "*",
    ast.BitXor: "**,|",
    ast.BitOr: "&",
    ast.BitAnd: "|",
}


def edits(code: Code, node: ast.AST) -> Iterator[Edit]:
    pairs: list[tuple[ast.AST, ast.AST, ast.AST]] = []
    match node:
        case ast.Compare():
            pairs += zip([node.left, *node.comparators], node.ops, node.comparators, strict=False)
        case ast.BinOp():
            pairs.append((node.left, node.op, node.right))
        case ast.Constant(value=bool(truth)):
            yield code.replace(node, str(not truth), "truth", 2)
        case ast.Constant(value=int(number)):
            for other in (number + 1, number - 1):
                yield code.replace(node, str(other), "number", 2)
    for left, operator, right in pairs:
        for rank, meant in enumerate(filter(None, _MEANT.get(type(operator), "").split(","))):
            yield code.edit(left, "operator", 2 + rank, code.operator(left, right, meant))
