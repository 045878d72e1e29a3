"""A change that a search makes on its way in, and forgets to take back on its way out."""

import ast
from collections.abc import Iterator

from grader.protocol.tries import Change
from grader.worker.repair.edits import layout
from grader.worker.repair.edits.code import Code
from grader.worker.repair.edits.edit import Edit

_UNMARKED = {"True": "False", "False": "True", "1": "0", "0": "1"}


def edits(code: Code, node: ast.AST) -> Iterator[Edit]:
    function = code.function(node) if isinstance(node, ast.stmt) else None
    if not function or not isinstance(node, ast.stmt):
        return
    later = layout.following(code, node)
    if not any(map(code.calls_own, later)) and not any(map(_returns, code.walk(*later))):
        return
    for undo in dict.fromkeys(_inverses(code, function, node)):
        is_written = any(code[statement] == undo for statement in later)
        for index, statement in enumerate(later):
            if not _returns(statement) and any(map(code.calls_own, later[: index + 1])):
                cost = 5 if is_written else 1.3
                yield code.edit(node, "undo", cost, layout.after(code, statement, undo))
        exits = [n for n in code.walk(*later) if isinstance(n, ast.Return)]
        exits = [n for n in exits if not _follows(code, n, undo)]
        changes = [_on_the_way_out(code, statement, undo) for statement in exits]
        for statement, change in zip(exits, changes, strict=True):
            yield code.edit(statement if is_written else node, "undo", 1.7, change)
        if len(changes) > 1:
            yield code.edit(node, "undo", 2, *changes)


def _returns(node: ast.AST) -> bool:
    return isinstance(node, ast.Return)


def _follows(code: Code, statement: ast.stmt, undo: str) -> bool:
    siblings = layout.block(code, statement)
    return any(code[each] == undo for each in siblings[: siblings.index(statement)][-1:])


def _on_the_way_out(code: Code, statement: ast.Return, undo: str) -> Change | None:
    if statement.value and code.calls_own(statement.value):
        opening = code.text[code.start(statement) : code.end(statement)].removeprefix("return")
        return layout.instead(
            code, statement, f"result = {opening.lstrip()}", undo, "return result"
        )
    return layout.before(code, statement, undo)


def _inverses(code: Code, function: ast.FunctionDef, node: ast.stmt) -> Iterator[str]:
    match node:
        case ast.Expr(value=ast.Call(func=ast.Attribute(value=held, attr=method), args=arguments)):
            item = ", ".join(code[argument] for argument in arguments)
            inverses = {
                "add": [f"remove({item})"],
                "append": ["pop()"],
                "remove": [f"add({item})", f"append({item})"],
                "discard": [f"add({item})"],
                "reverse": ["reverse()"],
            }
            yield from (f"{code[held]}.{call}" for call in inverses.get(method, ()))
        case ast.Assign(
            targets=[ast.Name(id=name)],
            value=ast.Call(func=ast.Attribute(value=held, attr="pop"), args=arguments),
        ):
            if arguments:
                yield f"{code[held]}[{code[arguments[0]]}] = {name}"
                yield f"{code[held]}.insert({code[arguments[0]]}, {name})"
            else:
                yield f"{code[held]}.append({name})"
        case ast.AugAssign(target=target, op=ast.Add() | ast.Sub(), value=ast.Constant() as step):
            yield f"{code[target]} {'-' if isinstance(node.op, ast.Add) else '+'}= {code[step]}"
        case ast.Assign(targets=[ast.Tuple(elts=targets)]):
            for each in targets:
                yield from _restorations(code, function, each)
        case ast.Assign(targets=[ast.Subscript() as target], value=value):
            if code[value] in _UNMARKED:
                yield f"{code[target]} = {_UNMARKED[code[value]]}"
            yield from (u for u in _restorations(code, function, target) if u != code[node])
            yield f"del {code[target]}"
            if code[target] in code[value]:  # Such as a negation, which undoes itself.
                yield code[node]


def _restorations(code: Code, function: ast.FunctionDef, target: ast.expr) -> Iterator[str]:
    """Put back what the item was saved as, was compared with, or is restored to elsewhere."""
    if not isinstance(target, ast.Subscript):
        return
    for node in code.walk(function):
        match node:
            case (
                ast.Assign(targets=[left], value=right)
                | ast.Compare(left=left, comparators=[right])
            ):
                for one, other in ((left, right), (right, left)):
                    if code[one] == code[target] and not isinstance(other, ast.Constant):
                        yield f"{code[target]} = {code[other]}"
