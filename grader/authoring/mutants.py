"""Make small changes to the reference, one at a time, as a slip of the keyboard would."""

import ast
import copy
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from grader.text import shorten

_SWAPS: dict[type, tuple[type, ...]] = {
    ast.Lt: (ast.LtE, ast.Gt),
    ast.LtE: (ast.Lt, ast.GtE),
    ast.Gt: (ast.GtE, ast.Lt),
    ast.GtE: (ast.Gt, ast.LtE),
    ast.Eq: (ast.NotEq,),
    ast.NotEq: (ast.Eq,),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
    ast.Is: (ast.IsNot,),
    ast.IsNot: (ast.Is,),
    ast.Add: (ast.Sub,),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.Add,),
    ast.Div: (ast.FloorDiv, ast.Mult),
    ast.FloorDiv: (ast.Div,),
    ast.Mod: (ast.FloorDiv,),
    ast.BitOr: (ast.BitAnd,),
    ast.BitAnd: (ast.BitOr,),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
}
_OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any", "sorted": "list"}
_DEFINITIONS = (ast.FunctionDef, ast.Lambda, ast.ClassDef)
_REMOVABLE = (ast.If, ast.Assign, ast.AugAssign, ast.Expr, ast.Break, ast.Continue, ast.Raise)


@dataclass(frozen=True)
class Mutant:
    label: str
    source: str
    users: frozenset[str]
    """The top-level names whose code is the changed code, or may lead to it."""


def _with(node: Any, **fields: Any) -> Any:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _variants(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.Compare(ops=ops):
            for index, op in enumerate(ops):
                for other in _SWAPS.get(type(op), ()):
                    yield _with(node, ops=[*ops[:index], other(), *ops[index + 1 :]])
        case ast.BinOp(op=operator) | ast.AugAssign(op=operator):
            yield from (_with(node, op=other()) for other in _SWAPS.get(type(operator), ()))
        case ast.BoolOp():
            yield _with(node, op=_SWAPS[type(node.op)][0]())
            yield from node.values
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Constant(value=bool(truth)):
            yield ast.Constant(not truth)
        case ast.Constant(value=int(number) | float(number)):
            yield from (ast.Constant(number + 1), ast.Constant(number - 1))
        case ast.Call(func=ast.Name(id=name)) if name in _OPPOSITES:
            yield _with(node, func=ast.Name(_OPPOSITES[name], ast.Load()))
        case ast.Subscript(slice=ast.Slice(), ctx=ast.Load()):
            yield node.value
        case ast.Assign(
            targets=[ast.Name() as target], value=ast.BinOp(left=ast.Name(id=left)) as value
        ):
            if left == target.id:  # In place, which changes the object for everyone who holds it.
                yield ast.AugAssign(target, value.op, value.right)
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    if isinstance(node, _REMOVABLE) and not is_docstring:
        yield ast.Pass()


def _defined(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def _users(tree: ast.Module, line: int) -> frozenset[str]:
    started = [statement for statement in tree.body if statement.lineno <= line]
    users = _defined(started[-1]) if started else set()
    mentions = [
        (_defined(statement), {n.id for n in ast.walk(statement) if isinstance(n, ast.Name)})
        for statement in tree.body
    ]
    while more := {name for own, used in mentions if used & users for name in own} - users:
        users |= more
    return frozenset(users)


def _places(node: ast.AST, inside: bool) -> Iterator[tuple[Any, Any, ast.AST]]:
    """Each node within a function or class, with the container and key that hold it."""
    for name, value in ast.iter_fields(node):
        if name in ("annotation", "returns"):
            continue
        holder, pairs = (
            (value, enumerate(value)) if isinstance(value, list) else (vars(node), [(name, value)])
        )
        for key, child in list(pairs):
            if isinstance(child, ast.AST):
                if inside:
                    yield holder, key, child
                yield from _places(child, inside or isinstance(child, _DEFINITIONS))


def of(source: str, is_program: bool = False) -> list[Mutant]:
    """A program is changed outside its functions and classes too."""
    tree, unchanged = ast.parse(source), ast.parse(source)
    mutants = {ast.unparse(tree): ("", 0)}
    for holder, key, node in list(_places(tree, inside=is_program)):
        for variant in _variants(node):
            holder[key] = variant
            before, after = (
                shorten(ast.unparse(each).split("\n")[0], 36) for each in (node, variant)
            )
            change = (
                f"without `{before}`"
                if isinstance(variant, ast.Pass)
                else f"`{before}` -> `{after}`"
            )
            line, column = getattr(node, "lineno", 0), getattr(node, "col_offset", 0) + 1
            mutants.setdefault(ast.unparse(tree), (f"line {line}:{column} {change}", line))
        holder[key] = node
    return [
        Mutant(label, text, _users(unchanged, line))
        for text, (label, line) in mutants.items()
        if label
    ]
