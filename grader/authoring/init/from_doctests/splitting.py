"""Split a docstring's examples into the smallest runs that share nothing, for partial credit."""

import ast
import builtins
import contextlib
from dataclasses import dataclass

from grader.authoring.init.from_doctests.finding import Doctest
from grader.exercise.solution.syntax import DefinitionNode

Piece = tuple[Doctest, ...]
"""Examples that run, in order, on one fresh module."""


@dataclass(frozen=True)
class Names:
    used: frozenset[str]
    bound: frozenset[str]


def _bound(node: ast.AST) -> set[str]:
    """The names that a statement sets in the scope where it runs."""
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return {node.name}
        case ast.alias():
            return {node.asname or node.name.partition(".")[0]}
        case ast.Name(ctx=ast.Store() | ast.Del()):
            return {node.id}
        case ast.comprehension() | ast.Lambda():
            return set()
    return {name for child in ast.iter_child_nodes(node) for name in _bound(child)}


def names(example: Doctest) -> Names:
    tree, used = ast.parse(example.source), set()
    for node in ast.walk(tree):
        match node:
            case ast.Name(id=name, ctx=ast.Load() | ast.Del()):
                used.add(name)
            case ast.AugAssign(target=ast.Name(id=name)):
                used.add(name)
    shows_value = example.want and not example.exception and isinstance(tree.body[-1], ast.Expr)
    return Names(frozenset(used), frozenset(_bound(tree) | ({"_"} if shows_value else set())))


def is_stateless(example: Doctest) -> bool:
    """Whether it is an import, function or constant, of which each case can have a copy."""
    match ast.parse(example.source).body:
        case [ast.Import() | ast.ImportFrom() | ast.FunctionDef(decorator_list=[])]:
            return not example.want
        case [ast.Assign(targets=[ast.Name()], value=ast.Lambda())]:
            return True
        case [ast.Assign(targets=[ast.Name()], value=value)]:
            with contextlib.suppress(ValueError, TypeError):
                hash(ast.literal_eval(value))
                return True
    return False


def _affects_all_later(example: Doctest, local: set[str], defined: frozenset[str]) -> bool:
    """Whether it changes shared state, as `Account.rate = 2`, `seed(1)` and `import *` do."""
    statement = ast.parse(example.source).body[0]
    if isinstance(statement, DefinitionNode):
        return False
    for node in ast.walk(statement):
        if isinstance(node, ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Store):
            root: ast.expr = node
            while isinstance(root, ast.Attribute | ast.Subscript):
                root = root.value
            if isinstance(root, ast.Name) and root.id not in local:
                return True
    own = names(example)
    is_aside = not own.bound and not example.want and not own.used & (local | defined)
    return "*" in own.bound or (is_aside and bool(own.used - set(dir(builtins))))


def pieces(examples: list[Doctest], defined: frozenset[str]) -> list[Piece]:
    """Group the doctests that share a variable. `defined` are the solution's own names.

    State inside the module cannot be seen from here.
    """
    setter: dict[str, Doctest] = {}
    needs: dict[Doctest, set[Doctest]] = {}
    general: set[Doctest] = set()
    found: list[set[Doctest]] = []
    for example in examples:
        own = names(example)
        direct = {setter[name] for name in own.used if name in setter}
        needs[example] = {example, *general}.union(*(needs[each] for each in direct))
        if not is_stateless(example):
            shared = {each for each in needs[example] if not is_stateless(each)}
            joined = [piece for piece in found if piece & shared]
            found = [piece for piece in found if not piece & shared]
            found.append(needs[example].union(*joined))
        local = {name for name, each in setter.items() if not is_stateless(each)}
        if _affects_all_later(example, local, defined):
            general |= needs[example]
        setter |= dict.fromkeys(own.bound, example)
    ordered = [tuple(each for each in examples if each in piece) for piece in found]
    return sorted(ordered, key=lambda piece: piece[-1].line)
