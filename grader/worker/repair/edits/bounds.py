"""Slips in a number, a range, an index or a slice: mostly, being off by one."""

import ast
from collections.abc import Iterator
from itertools import permutations

from grader.worker.repair.edits.code import Code, called, integer
from grader.worker.repair.edits.edit import Edit


def edits(code: Code, node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.Constant(value=int(number) | float(number)) if not isinstance(number, bool):
            yield from _number(code, node, number)
        case ast.Call(func=ast.Name(id="range"), args=[_, *_]):
            yield from _range(code, node)
        case ast.Subscript(slice=ast.Slice() as part):
            yield from _slice(code, node, part)
        case ast.Subscript(slice=index):
            is_past_end = code[index] == f"len({code[node.value]})"
            yield from _by_one(code, index, 0.5 if is_past_end else 5)
            if code[index] in ("0", "-1"):
                yield code.replace(index, "-1" if code[index] == "0" else "0", "bound", 4.5)
            if isinstance(node.ctx, ast.Load):
                yield code.replace(node, code[node.value], "index", 6)
                yield code.replace(node, code.argument(index), "index", 6)
        case ast.Compare(left=left, comparators=rights):
            sides = [left, *rights]
            usual = 5 if any(called(each) == "len" for each in sides) else 7
            for side in sides:
                yield from _by_one(code, side, 3 if called(side) == "len" else usual)
            yield from _fields(code, sides)
        case ast.Return(value=ast.expr() as value) | ast.Assign(value=value):
            yield from _by_one(code, value, 3 if called(value) == "len" else 5)
    if isinstance(node, ast.For | ast.comprehension) and called(node.iter) != "range":
        yield from _looped_over(code, node)


def _by_one(code: Code, node: ast.AST | None, cost: float) -> Iterator[Edit]:
    is_sum = isinstance(node, ast.BinOp) and integer(node.right) is None
    if node and (isinstance(node, ast.Name) or called(node) in ("len", "index") or is_sum):
        for sign in "+-":
            yield code.replace(node, f"{code[node]} {sign} 1", "bound", cost)


def _number(code: Code, node: ast.Constant, number: float) -> Iterator[Edit]:
    holder = code.parent[node]
    is_bound = called(holder) == "range" or isinstance(holder, ast.Compare | ast.Slice)
    is_data = isinstance(holder, ast.List | ast.Tuple | ast.Set | ast.Dict)
    cost = 4.5 if is_data else 3
    for other in (number + 1, number - 1):
        yield code.replace(node, str(other), "number", 2 if is_bound else cost)
    if isinstance(holder, ast.Return | ast.Assign) and number == 0:
        for text in ('float("inf")', '-float("inf")'):
            yield code.replace(node, text, "bound", 6)


def _range(code: Code, node: ast.Call) -> Iterator[Edit]:
    bounds = node.args
    for bound in bounds[:2]:
        yield from _by_one(code, bound, 2.5)
    if len(bounds) == 1:
        yield code.replace(bounds[0], f"1, {code[bounds[0]]}", "bound", 4)
        yield code.replace(bounds[0], f"1, {code[bounds[0]]} + 1", "bound", 4.5)
    if len(bounds) == 2:
        yield code.replace(bounds[1], f"{code[bounds[1]]}, -1", "bound", 5)
    if isinstance(bounds[-1], ast.Name):
        is_indexed = f"{code[bounds[-1]]}[" in code.text
        yield code.replace(bounds[-1], f"len({code[bounds[-1]]})", "bound", 1 if is_indexed else 4)
    yield code.replace(node, f"reversed({code[node]})", "order", 5.5)


def _slice(code: Code, node: ast.Subscript, part: ast.Slice) -> Iterator[Edit]:
    if isinstance(node.ctx, ast.Load):
        yield code.replace(node, code.operand(node.value), "slice", 3.5)
    for bound in (part.lower, part.upper):
        yield from _by_one(code, bound, 2.5)
    only = part.lower or part.upper
    if only and not (part.lower and part.upper) and not part.step:
        flipped = f":{code[only]}" if part.lower else f"{code[only]}:"
        yield code.replace(part, flipped, "bound", 4.5)
        yield code.replace(part, code[only], "bound", 5.5)


def _fields(code: Code, sides: list[ast.expr]) -> Iterator[Edit]:
    """Compare one field of each record, where whole records were compared."""
    for record, other in permutations(sides, 2):
        match record, other:
            case ast.Name(id=name), ast.Subscript(slice=ast.Constant() as key):
                yield code.replace(record, f"{name}[{code[key]}]", "index", 3.5)
    if not all(isinstance(side, ast.Name) for side in sides):
        return
    for index in (0, 1):
        fields = [code.put(side, f"{code[side]}[{index}]") for side in sides]
        yield code.edit(sides[0], "index", 5.5, *fields)
        for field in fields:
            yield code.edit(sides[0], "index", 6, field)


def _looped_over(code: Code, loop: ast.For | ast.comprehension) -> Iterator[Edit]:
    """Loop over the indices instead of the items, or over other items."""
    items = loop.iter
    if called(items) == "len":
        yield code.replace(items, f"range({code[items]})", "bound", 0)
    if isinstance(items, ast.Name):
        forms = ["range(len({}))", "range({})", "{}[1:]", "reversed({})"]
        if isinstance(loop.target, ast.Tuple):
            forms = ["enumerate({})", "{}.items()"]
        for form in forms:
            yield code.replace(items, form.format(items.id), "bound", 5)
