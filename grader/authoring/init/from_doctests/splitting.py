"""Split a docstring's examples into the smallest runs that share nothing, for partial credit."""

import ast
import contextlib

from grader.authoring.init.from_doctests.finding import Doctest

Piece = tuple[Doctest, ...]
"""Examples that run, in order, on one fresh module."""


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


def _affects_all_later(example: Doctest, variables: set[str], defined: set[str]) -> bool:
    """Whether it changes shared state, as `Account.rate = 2`, `seed(1)` and `import *` do."""
    if example.bound or example.want or example.used & variables:
        return False
    statement = ast.parse(example.source).body[0]
    is_aside = isinstance(statement, ast.Expr) and not example.used & defined
    return is_aside or isinstance(statement, ast.Assign | ast.AugAssign | ast.ImportFrom)


def pieces(examples: list[Doctest], defined: set[str]) -> list[Piece]:
    """Group the doctests that share a variable. `defined` are the solution's own names.

    State inside the module cannot be seen from here.
    """
    setter: dict[str, Doctest] = {}
    needs: dict[Doctest, set[Doctest]] = {}
    general: set[Doctest] = set()
    found: list[set[Doctest]] = []
    for example in examples:
        direct = {setter[name] for name in example.used if name in setter}
        needs[example] = {example, *general}.union(*(needs[each] for each in direct))
        if not is_stateless(example):
            shared = {each for each in needs[example] if not is_stateless(each)}
            joined = [piece for piece in found if piece & shared]
            found = [piece for piece in found if not piece & shared]
            found.append(needs[example].union(*joined))
        local = {name for name, each in setter.items() if not is_stateless(each)}
        if _affects_all_later(example, local, defined):
            general |= needs[example]
        setter |= dict.fromkeys(example.bound, example)
    ordered = [tuple(each for each in examples if each in piece) for piece in found]
    return sorted(ordered, key=lambda piece: piece[-1].line)
