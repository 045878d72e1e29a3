"""Slips in a table of offsets, found from its symmetry: one is missing, mistyped or extra.

A table may be written as data, `[(0, 1), (1, 0)]`, or as code, `f(a + 1, b) or f(a, b + 1)`.
"""

import ast
from collections.abc import Iterator
from itertools import pairwise

from grader.protocol.tries import Change
from grader.worker.repair.edits import layout
from grader.worker.repair.edits.code import Code, called, integer
from grader.worker.repair.edits.edit import Edit

Offsets = tuple[int, ...]
_MOST_ROWS = 12


def edits(code: Code, node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.List | ast.Tuple | ast.Set) and 1 < len(node.elts) <= _MOST_ROWS:
        yield from _items(code, node, node.elts)
    if isinstance(node, ast.Dict) and 1 < len(node.keys) <= _MOST_ROWS and all(node.keys):
        for (_, above), (key, value) in pairwise(zip(node.keys, node.values, strict=True)):
            yield code.edit(key or value, "table", 5, (code.end(above), code.end(value), ""))
    if isinstance(node, ast.stmt) and code.parent[node] is code.tree:
        for rows in _tables(code, node):
            yield from _symmetry(code, rows)
    yield from _one_axis(code, node)


def _items(code: Code, node: ast.expr, items: list[ast.expr]) -> Iterator[Edit]:
    if isinstance(getattr(node, "ctx", None), ast.Store):
        return
    if len(items) > 2:
        for index, item in enumerate(items):
            yield code.edit(item, "table", 4.4, code.without(items, index))
    terms = [_term(code, item) for item in items]
    if len(items) > 2 and len({base for base, _ in terms}) == 1:
        end = code.end(items[-1])
        for base, offset in terms:
            if (base, -offset) not in terms:
                mirror = _written(base, -offset)
                yield code.edit(node, "table", 2, (end, end, f", {mirror}"))
                for item, term in zip(items, terms, strict=True):
                    yield code.replace(item, mirror, "table", 2 if terms.count(term) > 1 else 5)


def _term(code: Code, node: ast.expr) -> tuple[str, int]:
    """`a - 1` as ("a", -1), and `2` as ("", 2)."""
    if (number := integer(node)) is not None:
        return "", number
    match node:
        case ast.BinOp(op=ast.Add() | ast.Sub() as sign) if number := integer(node.right):
            return code[node.left], number if isinstance(sign, ast.Add) else -number
    return code[node], 0


def _written(base: str, offset: int) -> str:
    if not base:
        return str(offset)
    return f"{base} {'+' if offset > 0 else '-'} {abs(offset)}" if offset else base


def _cells(node: ast.AST) -> list[ast.expr]:
    return list(getattr(node, "elts", None) or getattr(node, "args", []))


def _tables(code: Code, statement: ast.stmt) -> Iterator[dict[ast.AST, list[ast.expr]]]:
    """Tuples or calls that differ only in two offsets, each with the two cells that hold them."""
    alike: dict[tuple[str, ...], list[ast.AST]] = {}
    for node in code.walk(statement):
        if isinstance(node, ast.Tuple | ast.List | ast.Call) and len(_cells(node)) > 1:
            if isinstance(getattr(node, "ctx", None), ast.Store):
                continue
            bases = (_term(code, cell)[0] for cell in _cells(node))
            alike.setdefault((called(node), *bases), []).append(node)
    for rows in alike.values():
        columns = list(zip(*map(_cells, rows), strict=True))
        varying = [c for c in columns if len({_term(code, cell) for cell in c}) > 1]
        if len(varying) == 2 and len(rows) <= _MOST_ROWS:
            yield {row: cells for row, *cells in zip(rows, *varying, strict=True)}


def _symmetry(code: Code, rows: dict[ast.AST, list[ast.expr]]) -> Iterator[Edit]:
    offsets = {row: tuple(_term(code, cell)[1] for cell in cells) for row, cells in rows.items()}
    present = list(offsets.values())
    straight = [(a, b) for a, b in present if bool(a) != bool(b)]
    images = [image for a, b in straight for image in ((-a, -b), (b, a), (-b, -a))]
    missing = [image for image in dict.fromkeys(images) if image not in present]

    def moved(row: ast.AST, to: Offsets) -> list[Change]:
        cells = zip(rows[row], to, strict=True)
        terms = ((cell, *_term(code, cell), offset) for cell, offset in cells)
        return [code.put(c, _written(base, new)) for c, base, old, new in terms if old != new]

    additions = []
    for image in missing:
        for row, own in offsets.items():
            is_odd = present.count(own) > 1 or own not in straight
            yield code.edit(row, "table", 1 if is_odd else 5, *moved(row, image))
        # The row that goes the same way along the other axis has the right kind of guard.
        placed = [row for row in rows if any(offsets[row])]
        model = next((row for row in placed if offsets[row] == image[::-1]), placed[-1])
        holder = _holder(code, model, placed)
        changes = moved(model, image)
        if offsets[model] == image[::-1]:
            changes += _other_axis(code, holder, model, rows[model])
        additions.append(_beside(code, holder, code.changed(holder, *changes)))
        yield code.edit(model, "table", 1.2, additions[-1])
    if len(additions) > 1:
        yield code.edit(next(iter(rows)), "table", 1.4, *additions)
    slanted = [row for row in rows if all(offsets[row])]
    table = code.parent[next(iter(rows))]
    if slanted and straight and _cells(table) == list(rows):
        kept = ", ".join(code[row] for row in rows if row not in slanted)
        start, end = code.start(_cells(table)[0]), code.end(_cells(table)[-1])
        yield code.edit(slanted[0], "table", 2.5, (start, end, kept))
    elif len(slanted) > 1 and straight:
        holders = [_holder(code, row, list(rows)) for row in slanted]
        yield code.edit(slanted[0], "table", 2.5, *(_removal(code, each) for each in holders))


def _holder(code: Code, row: ast.AST, rows: list[ast.AST]) -> ast.AST:
    """The most code that belongs to this row alone."""
    shared = {above for other in rows if other is not row for above in code.around(other)}
    for above in code.around(row):
        if above in shared or isinstance(above, ast.FunctionDef | ast.Module | ast.comprehension):
            break
        row = above
    return row


def _other_axis(code: Code, holder: ast.AST, row: ast.AST, cells: list[ast.expr]) -> list[Change]:
    first, second = (_term(code, cell)[0] for cell in cells)
    other, within = {first: second, second: first}, code.walk(row)
    names = (node for node in code.walk(holder) if isinstance(node, ast.Name))
    return [code.put(n, other[n.id]) for n in names if n.id in other and n not in within]


def _beside(code: Code, holder: ast.AST, text: str) -> Change | None:
    if isinstance(holder, ast.stmt):
        if layout.is_elif(code, holder):
            return layout.after(code, holder, *layout.text_of(code, holder, text))
        return layout.before(code, holder, *layout.text_of(code, holder, text))
    table, start = code.parent[holder], code.start(holder)
    if isinstance(table, ast.BoolOp):
        return start, start, f"{text} {'or' if isinstance(table.op, ast.Or) else 'and'} "
    if isinstance(table, ast.Dict):
        return code.end(holder), code.end(holder), f", {text!r}: {text}"
    return (start, start, f"{text}, ") if holder in _cells(table) else None


def _removal(code: Code, holder: ast.AST) -> Change | None:
    if isinstance(holder, ast.stmt):
        return layout.remove(code, holder)
    table = code.parent[holder]
    items = table.values if isinstance(table, ast.BoolOp) else _cells(table)
    return code.without(items, items.index(holder)) if holder in items[1:] else None


def _centre(code: Code, values: ast.expr) -> str | None:
    """The middle of the three values that a loop takes, as in `range(a - 1, a + 2)`."""
    for node in code.walk(values):
        if isinstance(node, ast.expr) and (term := _term(code, node))[1] == -1:
            return term[0] or "0"
    return None


def _one_axis(code: Code, node: ast.AST) -> Iterator[Edit]:
    """Both offsets vary at once, where a step was meant to change only one."""
    match node:
        case ast.For(body=[*_, ast.For() as inner]):
            if test := _both_differ(code, node, inner):
                lines = layout.conditional(code, test, "continue")
                yield code.edit(inner, "table", 3, layout.before(code, inner.body[0], *lines))
        case ast.ListComp() | ast.GeneratorExp() | ast.SetComp():
            for first, second in pairwise(node.generators):
                if test := _both_differ(code, first, second):
                    at = code.end(second.iter)
                    yield code.edit(second.iter, "table", 3, (at, at, f" if not ({test})"))
        case ast.Call(func=ast.Name(id="max"), args=[a, b]) if called(a) == called(b) == "abs":
            yield code.replace(node, f"{code[a]} + {code[b]}", "table", 3)
        case ast.BoolOp(op=ast.And(), values=values):
            for one, other in pairwise(values):
                sizes = [each.left for each in (one, other) if isinstance(each, ast.Compare)]
                if [called(size) for size in sizes] == ["abs", "abs"]:
                    text = f"{code[sizes[0]]} + {code[sizes[1]]} == 1"
                    yield code.edit(one, "table", 3, (code.start(one), code.end(other), text))


def _both_differ(code: Code, *loops: ast.For | ast.comprehension) -> str:
    centres = [(code[loop.target], _centre(code, loop.iter)) for loop in loops]
    if not all(centre for _, centre in centres):
        return ""
    return " and ".join(f"{name} != {centre}" for name, centre in centres)
