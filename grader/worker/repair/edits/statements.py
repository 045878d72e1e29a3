"""Slips in whole statements: one too many, in the wrong place, or at the wrong depth."""

import ast
from collections.abc import Iterator

from grader.worker.repair.edits import layout
from grader.worker.repair.edits.code import LOOPS, Code, called, parameters
from grader.worker.repair.edits.edit import Edit
from grader.worker.source.sources import is_docstring

_REMOVABLE = (ast.If, ast.Assign, ast.AugAssign, ast.Expr, ast.Break, ast.Continue, ast.Raise)
_FIXED = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom, ast.Global, ast.Nonlocal)


def edits(code: Code, node: ast.AST) -> Iterator[Edit]:
    if not isinstance(node, ast.stmt) or isinstance(node, _FIXED) or is_docstring(node):
        return
    # Taking code away often hides a slip that is elsewhere, so it ranks below changing it.
    if isinstance(node, _REMOVABLE):
        cost = 2.5 if isinstance(node, ast.Break) else 4.2
        yield code.edit(node, "extra-statement", cost, layout.remove(code, node))
    else:
        yield code.edit(node, "extra-block", 5, layout.remove(code, node))
    yield from _flow(code, node)
    yield from _missing(code, node)
    if not layout.is_elif(code, node):
        yield from _depth(code, node)
        yield from _order(code, node)


def _flow(code: Code, node: ast.stmt) -> Iterator[Edit]:
    start = code.start(node)
    match node:
        case ast.Break():
            yield code.replace(node, "continue", "flow", 2)
        case ast.Continue() | ast.Pass() if code.loop(node):
            yield code.replace(node, "break", "flow", 4)
            yield code.replace(node, "continue", "flow", 4)
        case ast.While() if not node.orelse:
            yield code.edit(node, "flow", 6, (start, start + len("while"), "if"))
            yield from _progress(code, node)
        case ast.If():
            if layout.is_elif(code, node):
                yield code.edit(node, "flow", 3, (start, start + len("el"), ""))
            elif not node.orelse:
                yield code.edit(node, "flow", 6, (start, start + len("if"), "while"))
            for sibling in layout.following(code, node)[:1]:
                if isinstance(sibling, ast.If) and not node.orelse:
                    at = code.start(sibling)
                    yield code.edit(sibling, "flow", 4.5, (at, at, "el"))
            last = node.body[-1]
            if code.loop(node) and isinstance(last, ast.Assign | ast.AugAssign | ast.Expr):
                yield code.edit(last, "flow", 4.5, layout.after(code, last, "break"))
    if isinstance(node, ast.If) and (
        chain := [n for n in code.walk(node) if layout.is_elif(code, n)]
    ):
        ifs = [(code.start(each), code.start(each) + len("el"), "") for each in chain]
        yield code.edit(chain[0], "flow", 3.2, *ifs)


def _missing(code: Code, node: ast.stmt) -> Iterator[Edit]:
    match node:
        case ast.Expr(value=ast.Call(func=ast.Attribute(attr="append"), args=[item])):
            # The item that was picked in a loop is still there to be picked again.
            function = code.function(node) if code.loop(node) else None
            for name in parameters(function) if function else ():
                taken = layout.after(code, node, f"{name}.remove({code[item]})")
                cost = 3.5 if called(item) in ("min", "max") else 5.5
                yield code.edit(node, "missing-statement", cost, taken)
        case ast.If(orelse=[]) if not isinstance(
            node.body[-1], ast.Return | ast.Continue | ast.Break
        ):
            for other in layout.following(code, node)[:1]:
                margin = layout.indent(code, other) + layout.step(code)
                at = code.starts[other.lineno - 1]
                header = at, at, f"{layout.indent(code, other)}else:{code.newline}"
                yield code.edit(other, "flow", 4.5, header, *layout.reindent(code, other, margin))


def _progress(code: Code, loop: ast.While) -> Iterator[Edit]:
    """Step the counter of a loop in which it never moves."""
    stored = (n for n in code.walk(*loop.body) if isinstance(n, ast.Name))
    moving = {name.id for name in stored if isinstance(name.ctx, ast.Store)}
    for name in sorted(code.mentions(loop.test) & set(code.variables(loop)) - moving):
        for sign in "+-":
            added = layout.after(code, loop.body[-1], f"{name} {sign}= 1")
            yield code.edit(loop, "missing-statement", 3.5, added)


def _depth(code: Code, node: ast.stmt) -> Iterator[Edit]:
    siblings, holder = layout.block(code, node), code.parent[node]
    index = siblings.index(node)
    if index and isinstance(holder, (*LOOPS, ast.If)):
        # This statement, and those after it, belong after the block.
        lines = [line for each in siblings[index:] for line in layout.text_of(code, each)]
        cost = 3.0 if node is siblings[-1] else 5
        if siblings[-1].end_lineno == holder.end_lineno:
            margin = layout.indent(code, holder)
            changes = [c for each in siblings[index:] for c in layout.reindent(code, each, margin)]
            yield code.edit(node, "indentation", cost, *changes)
        else:
            removals = [layout.remove(code, each) for each in siblings[index:]]
            yield code.edit(node, "moved", cost + 1, *removals, layout.after(code, holder, *lines))
    above = siblings[index - 1] if index else None
    cost = 3.8
    while isinstance(above, (*LOOPS, ast.If)):
        above = (above.orelse or above.body)[-1]
        if layout.starts_line(code, above) and not layout.is_elif(code, above):
            margin = layout.indent(code, above)
            yield code.edit(node, "indentation", cost, *layout.reindent(code, node, margin))
            cost += 1
    if isinstance(node, ast.If) and len(node.body) == 1 and not node.orelse:
        unconditional = layout.instead(code, node, *layout.text_of(code, node.body[0]))
        yield code.edit(node, "condition", 6, unconditional)


def _order(code: Code, node: ast.stmt) -> Iterator[Edit]:
    siblings, lines = layout.block(code, node), layout.text_of(code, node)
    index, furthest = siblings.index(node), 3
    if not layout.rows(code, node):
        return
    for distance in range(1, furthest + 1):
        # A test that ends a function matters more for its place than most statements do.
        cost = (3.2 if isinstance(node, ast.If) else 4.5) + distance / 2
        if index >= distance and not isinstance(node, ast.Return):
            moved = layout.before(code, siblings[index - distance], *lines)
            yield code.edit(node, "moved", cost, layout.remove(code, node), moved)
        if distance > 1 and index + distance < len(siblings):
            moved = layout.after(code, siblings[index + distance], *lines)
            yield code.edit(node, "moved", cost, layout.remove(code, node), moved)
