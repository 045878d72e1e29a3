"""Slips in a name: a typo, another name in its place, or two in each other's places."""

import ast
import builtins
import collections
import difflib
import functools
import itertools
import math
from collections.abc import Iterable, Iterator

from grader.worker.repair.edits import layout
from grader.worker.repair.edits.code import Code, called, parameters
from grader.worker.repair.edits.edit import Edit
from grader.worker.source.sources import is_docstring

_BUILT_IN = frozenset(dir(builtins)) | {"__file__"}
_MODULES = {"collections", "copy", "functools", "itertools", "math", "random", "re", "string"}
_IMPORTABLE = {
    name: module.__name__
    for module in (math, itertools, functools, collections)
    for name in dir(module)
} | {"deepcopy": "copy"}
_ATTRIBUTES = frozenset(
    name for kind in (str, list, dict, set, float, collections.deque, math) for name in dir(kind)
)
_FOREIGN = {"true": "True", "false": "False", "null": "None", "none": "None", "xrange": "range"}
_FOREIGN |= {"raw_input": "input", "push": "append", "length": "len", "this": "self"}
# Among many variables, putting in one that is used in other ways passes only by accident.
_UNRELATED = 7
_FEW_VARIABLES = 6
_MOST_SWAPPED = 7
"""No two items of a longer list are swapped, as there would be too many pairs."""


def edits(code: Code, node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.Name(ctx=ast.Load()) if _is_known(code, node):
            yield from _others(code, node)
        case ast.Name(ctx=ast.Store()):
            yield from _stored(code, node)
        case ast.Call(args=items) | ast.Tuple(elts=items) | ast.List(elts=items):
            yield from _swaps(code, node, items)
        case ast.Subscript(value=ast.Subscript(slice=first), slice=second):
            swapped = code.put(first, code[second]), code.put(second, code[first])
            yield code.edit(node, "swap", 3, *swapped)
        case ast.Compare(ops=[ast.In() | ast.NotIn()]):
            yield from _position_for_value(code, node)
        case ast.FunctionDef(args=ast.arguments(args=arguments)):
            yield from _swaps(code, node, arguments)
            if isinstance(code.parent[node], ast.ClassDef) and "self" not in parameters(node):
                at = code.text.index("(", code.start(node)) + 1
                yield code.edit(node, "name", 1, (at, at, "self, " if arguments else "self"))


def typos(code: Code, node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.Name) and not _is_known(code, node):
        yield from _undefined(code, node)
    elif isinstance(node, ast.Attribute) and node.attr not in _ATTRIBUTES:
        stores = (n for n in code.walk(code.tree) if isinstance(n, ast.Attribute))
        known = {n.attr for n in stores if isinstance(n.ctx, ast.Store)}
        known |= {*code.functions, *code.bound.get(None, ())}
        end = code.end(node)
        is_known = node.attr in known
        for meant in _alike(node.attr, known if is_known else known | _ATTRIBUTES):
            cost = 4 if is_known else 1
            yield code.edit(node, "typo", cost, (end - len(node.attr), end, meant))
        if node.attr in ("length", "size", "len") and not is_known:
            holder = code.parent[node]
            whole = holder if called(holder) == node.attr else node
            yield code.replace(whole, f"len({code[node.value]})", "typo", 0.5)
    elif isinstance(node, ast.FunctionDef) and node.name not in code.names:
        wanted = {*code.names, "__init__", "__str__"} - set(code.functions)
        at = code.text.find(node.name, code.start(node) + len("def"))
        for meant in _alike(node.name, wanted):
            yield code.edit(node, "typo", 1, (at, at + len(node.name), meant))


def _is_known(code: Code, node: ast.Name) -> bool:
    return (
        node.id in _BUILT_IN
        or node.id in code.functions
        or node.id in code.bound.get(None, ())
        or node.id in code.variables(node)
    )


def _alike(name: str, known: Iterable[str]) -> list[str]:
    spellings = {each.lower(): each for each in sorted(known) if each != name}
    close = [spellings[each] for each in difflib.get_close_matches(name.lower(), spellings, 2, 0.7)]
    return [_FOREIGN[name], *close] if name in _FOREIGN else close


def _undefined(code: Code, node: ast.Name) -> Iterator[Edit]:
    name, variables = node.id, code.variables(node)
    if name in _MODULES or name in _IMPORTABLE:
        line = f"import {name}" if name in _MODULES else f"from {_IMPORTABLE[name]} import {name}"
        first = next(s for s in code.tree.body if not is_docstring(s))
        yield code.edit(node, "import", 0, layout.before(code, first, line))
    known = {*variables, *code.bound.get(None, ()), *_BUILT_IN}
    for rank, meant in enumerate(_alike(name, known)):
        yield code.replace(node, meant, "typo", rank / 2)
    is_called = called(code.parent[node]) == name
    for meant in code.functions if is_called else variables:
        yield code.replace(node, meant, "typo", 1.2)
    if "self" in variables:
        yield code.replace(node, f"self.{name}", "typo", 0.5)
    if not is_called:
        yield code.replace(node, f'"{name}"', "typo", 2)


def _others(code: Code, node: ast.Name) -> Iterator[Edit]:
    variables, holder = code.variables(node), code.parent[node]
    if called(holder) == node.id:
        if own := code.functions.get(node.id):
            for name, other in code.functions.items():
                if len(parameters(other)) == len(parameters(own)):
                    yield code.replace(node, name, "name", 4.5)
        return
    if node.id not in variables or node.id == "self":
        return
    scope = code.function(node) or code.tree
    reads = _reads(code, scope)
    is_left_over = _is_left_over(code, node, scope)
    for name in variables:
        if name in (node.id, "self"):
            continue
        if name not in reads:  # A variable that is never read was meant to be read somewhere.
            cost = 4.0 if name != "_" and name in code.bound.get(code.function(node), ()) else 8
        else:
            cost = 5 if reads[name] & reads.get(node.id, set()) else _UNRELATED
        if is_left_over:
            cost = 3
        elif isinstance(holder, ast.Return):
            cost -= 1
        elif cost >= _UNRELATED and len(variables) > _FEW_VARIABLES:
            continue
        yield code.replace(node, name, "name", cost)
    if "self" in variables:
        yield code.replace(node, f"self.{node.id}", "name", 5.5)


def _is_left_over(code: Code, node: ast.Name, scope: ast.AST) -> bool:
    """Whether a loop's variable is read outside the loop, where it holds only the last item."""
    loops = [n for n in code.walk(scope) if isinstance(n, ast.For)]
    own = [loop for loop in loops if node.id in code.mentions(loop.target)]
    holders = [n for n in code.around(node) if n in own or hasattr(n, "generators")]
    return bool(own) and not holders


@functools.lru_cache(maxsize=4)
def _reads(code: Code, scope: ast.AST) -> dict[str, set[str]]:
    """How each variable is read. Those that are used alike are the easiest to mix up."""
    uses: dict[str, set[str]] = {}
    for node in code.walk(scope):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            holder = code.parent[node]
            field = next(
                (name for name, value in ast.iter_fields(holder) if value is node), called(holder)
            )
            uses.setdefault(node.id, set()).add(f"{type(holder).__name__}.{field}")
    return uses


def _stored(code: Code, node: ast.Name) -> Iterator[Edit]:
    function = code.function(node)
    if not isinstance(code.parent[node], ast.Assign | ast.AugAssign):
        return
    is_read = node.id in _reads(code, function or code.tree)
    for name in code.variables(node):
        yield code.replace(node, name, "name", 7 if is_read else 3)
    if not function or node.id in parameters(function):
        return
    if "self" in parameters(function):
        yield code.replace(node, f"self.{node.id}", "name", 5 if is_read else 1)
    declarations = (s for s in function.body if isinstance(s, ast.Global | ast.Nonlocal))
    if any(node.id in statement.names for statement in declarations):
        return
    for scope in dict.fromkeys([code.function(function), None]):
        if node.id in code.bound.get(scope, ()):
            line = f"{'nonlocal' if scope else 'global'} {node.id}"
            change = layout.before(code, layout.opening(function), line)
            yield code.edit(node, "scope", 3 if is_read else 0.5, change)


def _swaps(code: Code, node: ast.AST, items: list[ast.expr] | list[ast.arg]) -> Iterator[Edit]:
    if len(items) > _MOST_SWAPPED:
        return
    for (i, first), (j, second) in itertools.combinations(enumerate(items), 2):
        are_names = all(isinstance(item, ast.Name) for item in (first, second))
        cost = 3.5 if are_names else 5
        if j - i > 1:  # Neighbours are the likeliest to be swapped.
            cost += 2
        if len(items) > 2:
            cost += 0.5
        swapped = code.put(first, code[second]), code.put(second, code[first])
        yield code.edit(node, "swap", cost, *swapped)


def _position_for_value(code: Code, test: ast.Compare) -> Iterator[Edit]:
    """Remember the positions that were visited, where their values were remembered."""
    scope = code.function(test) or code.tree
    if not isinstance(test.left, ast.Name | ast.Subscript):
        return
    nodes = code.walk(scope)
    remembered: list[ast.AST] = []
    for node in nodes:
        match node:
            case (
                ast.Call(
                    func=ast.Attribute(attr="add" | "append" | "remove" | "discard"), args=[item]
                )
                | ast.List(elts=[item])
                | ast.Set(elts=[item])
                | ast.Tuple(elts=[item])
            ) if isinstance(item, ast.Name | ast.Subscript):
                remembered.append(item)
    positions = []
    for node in nodes:
        match node:
            case ast.Subscript(value=ast.Subscript(slice=row), slice=ast.Name(id=column)):
                positions.append(f"({code[row]}, {column})")
            case ast.Subscript(value=ast.Name(), slice=ast.Name(id=index)):
                positions.append(index)
    for text in dict.fromkeys(code[item] for item in remembered):
        places = [test.left, *(item for item in remembered if code[item] == text)]
        for position in dict.fromkeys(positions):
            cost = 3.5 if position.startswith("(") else 5
            yield code.edit(test, "position", cost, *(code.put(p, position) for p in places))
