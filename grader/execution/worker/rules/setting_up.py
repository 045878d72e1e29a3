"""Find the top-level code that fills in a module's variable after it is first assigned."""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterator

from grader.execution.worker.rules.scopes import Definition, Function, Index


def _changed_name(node: ast.AST) -> str:
    """The `x` of `x.append(1)`, `x[0] = 1` or `x.y = 1`."""
    match node:
        case ast.Expr(value=ast.Call(func=ast.Attribute(value=owner))):
            pass
        case ast.Subscript(ctx=ast.Store(), value=owner):
            pass
        case ast.Attribute(ctx=ast.Store(), value=owner):
            pass
        case _:
            return ""
    while isinstance(owner, ast.Subscript | ast.Attribute):
        owner = owner.value
    return owner.id if isinstance(owner, ast.Name) else ""


def _is_test(index: Index, node: ast.AST, graded: Collection[str]) -> bool:
    return any(
        isinstance(each, ast.Assert)
        or (isinstance(each, ast.Name) and each.id in graded and index.is_called(each))
        for each in index.inside(node)
    )


def _changed_by(index: Index, function: Function) -> Iterator[str]:
    scope = index.scopes[function]
    yield from (name for name in scope.declared if name in scope.bindings)
    for node in index.inside(function):
        if (name := _changed_name(node)) and name not in scope.bindings:
            yield name


def changes(index: Index, file: str, graded: Collection[str]) -> dict[str, list[ast.AST]]:
    """For each of a module's names, the nodes that change it while the module loads."""
    module = index.modules[file]
    found: dict[str, list[ast.AST]] = defaultdict(list)
    for statement in index.children[module.node]:
        if isinstance(statement, Definition) or _is_test(index, statement, graded):
            continue
        for node in index.inside(statement):
            if index.sites[node].scope is not module:
                continue
            if name := _changed_name(node):
                found[name].append(node)
            match node:
                case ast.Expr(value=ast.Call(func=ast.Name(id=called))):
                    for function in module.bindings.get(called, [])[-1:]:
                        if isinstance(function, Function) and not _is_test(index, function, graded):
                            for name in _changed_by(index, function):
                                found[name].append(node)
    return found
