"""Tell from the source whether code is sure to recurse, may do so, or cannot."""

import ast
import graphlib
import itertools
from collections.abc import Iterable, Iterator

from grader.worker.source.bindings import FUNCTIONS
from grader.worker.source.reach import CONSTRUCTORS, Reach, is_special

_CALLABLE = (*FUNCTIONS, ast.Lambda)
_VARIABLE = "()"
"""Stands for whichever function a variable holds."""
_Graph = dict[object, dict[object, ast.AST]]
"""For each function: what it leads to, and by which of its nodes."""


def _cycle(graph: _Graph) -> list[ast.AST]:
    """The nodes along one cycle, if there is any."""
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        ring = error.args[1]
        return [graph[caller][callee] for callee, caller in itertools.pairwise(ring)]
    return []


def _uses(
    reach: Reach, parts: Iterable[ast.AST]
) -> Iterator[ast.Name | ast.Attribute | ast.Lambda]:
    for part in parts:
        for node in reach.bindings.nodes(part):
            if type(node) is ast.Lambda or (
                isinstance(node, (ast.Name, ast.Attribute)) and type(node.ctx) is ast.Load
            ):
                yield node


def certain(reach: Reach, parts: Iterable[ast.AST]) -> ast.AST | None:
    """Find a call by which a function comes back to itself, whatever its variables hold."""
    code, graph = reach.bindings, _Graph()
    for node in _uses(reach, parts):
        if code.is_called(node) and (caller := code.function_around(node)):
            for callee in [*code.meanings(node), *reach.methods(node)]:
                graph.setdefault(caller, {}).setdefault(callee, node)
    return min(_cycle(graph), key=code.place, default=None)


def _leads(reach: Reach, node: ast.AST) -> Iterator[tuple[object, object]]:
    """Yield each caller and callee that this use of a name may join in a chain of calls."""
    code = reach.bindings
    caller, is_called = code.function_around(node), code.is_called(node)
    meanings = [node] if isinstance(node, ast.Lambda) else code.meanings(node)
    callees: list[object] = [each for each in meanings if isinstance(each, _CALLABLE)]
    if isinstance(node, ast.Attribute) and not meanings:
        callees.append(node.attr)
    for callee in callees:
        yield caller, callee
        if not is_called:
            yield _VARIABLE, callee
    parent = code.parent[node]
    # `table[key](x)` calls whatever the table holds.
    if is_called or (isinstance(parent, ast.Subscript) and code.is_called(parent)):
        for each in meanings:
            if isinstance(each, ast.Name | ast.arg):
                yield caller, _VARIABLE
            elif isinstance(each, ast.ClassDef):
                yield caller, each


def is_possible(reach: Reach, parts: list[ast.AST]) -> bool:
    """Whether some values could make the code recurse.

    `x.name` may be any method of that name, and a variable may hold any function that is handed
    on. Python itself calls special methods, such as `__eq__`, so they may always recurse.
    """
    code, graph = reach.bindings, _Graph()
    for part in parts:
        holder = code.scope[part].node
        if isinstance(part, FUNCTIONS) and isinstance(holder, ast.ClassDef):
            if is_special(part.name):
                return True
            graph.setdefault(holder if part.name in CONSTRUCTORS else part.name, {})[part] = part
        for node in code.nodes(part):
            if type(node) is ast.Attribute and type(node.ctx) is ast.Store:
                graph.setdefault(node.attr, {})[_VARIABLE] = node
    # Most code that recurses shows it in a call, so the calls come first.
    for node in sorted(_uses(reach, parts), key=code.is_called, reverse=True):
        for caller, callee in _leads(reach, node):
            if caller is callee and code.is_called(node):
                return True
            graph.setdefault(caller, {})[callee] = node
    return bool(_cycle(graph))
