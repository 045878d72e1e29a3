"""Slips in sharing: one object where a copy was meant, or state that outlives its call."""

import ast
from collections.abc import Iterator

from grader.worker.repair.edits import layout
from grader.worker.repair.edits.code import LOOPS, Code, called, parameters, root
from grader.worker.repair.edits.edit import Edit

_SIGNS: dict[type, str] = {ast.Add: "+", ast.Sub: "-", ast.BitOr: "|", ast.Mult: "*"}
_CONTAINERS = (ast.List, ast.Set, ast.Dict, ast.ListComp, ast.SetComp, ast.DictComp)
_MAKERS = ("set", "list", "dict", "deque", "defaultdict", "Counter")
_ROWS = "[list(row) for row in {}]"


def edits(code: Code, node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.FunctionDef():
            yield from _copied_parameters(code, node)
            yield from _defaults(code, node)
            for decorator in node.decorator_list:
                if "cache" in code[decorator]:
                    start, end = code.starts[decorator.lineno - 1], code.starts[decorator.lineno]
                    yield code.edit(decorator, "kept-state", 3, (start, end, ""))
        case ast.AugAssign(target=ast.Name(id=name), op=op, value=value) if type(op) in _SIGNS:
            if not isinstance(value, ast.Constant):
                text = f"{name} = {name} {_SIGNS[type(op)]} {code.operand(value)}"
                yield code.replace(node, text, "copy", 1 if _is_parameter(code, node, name) else 4)
        case ast.Expr(
            value=ast.Call(func=ast.Attribute(value=ast.Name(id=name), attr=how), args=[item])
        ):
            forms = {"add": "{} | {{{}}}", "append": "{} + [{}]", "extend": "{} + {}"}
            if how in forms:
                text = f"{name} = {forms[how].format(name, code[item])}"
                yield code.replace(
                    node, text, "copy", 1.4 if _is_parameter(code, node, name) else 5
                )
        case ast.Assign(targets=[target], value=value):
            yield from _alias(code, node, target, value)
            if isinstance(target, ast.Name):
                yield from _resets(code, node, target.id)
        case ast.BinOp(left=ast.List(elts=[row]), op=ast.Mult(), right=count) if _is_container(row):
            yield code.replace(node, f"[{code[row]} for _ in range({code[count]})]", "copy", 0.5)
        case ast.For(iter=ast.Name(id=name) as items):
            if any(held == name and node in code.around(at) for held, at in code.mutations):
                yield code.replace(items, f"list({name})", "copy", 1)
        case ast.Call(args=arguments) if called(node) in (*code.functions, "append"):
            changed = {name for name, _ in code.mutations}
            for argument in arguments:
                if isinstance(argument, ast.Name) and argument.id in changed:
                    yield code.replace(argument, f"{argument.id}.copy()", "copy", 3.2)
                    yield code.replace(argument, _ROWS.format(argument.id), "copy", 3.8)


def _is_parameter(code: Code, node: ast.AST, name: str) -> bool:
    function = code.function(node)
    return function is not None and name in parameters(function)


def _is_container(node: ast.AST) -> bool:
    if isinstance(node, ast.BinOp):
        return _is_container(node.left)
    return isinstance(node, _CONTAINERS) or called(node) in _MAKERS


def _copied_parameters(code: Code, function: ast.FunctionDef) -> Iterator[Edit]:
    first = layout.opening(function)
    for name in parameters(function):
        places = [node for held, node in code.mutations if held == name]
        # The object may be changed under another name, which is only worth trying at the way in.
        if name == "self" or not (places or (code.mutations and function in code.entries)):
            continue
        blamed = places[0] if places else first
        for rank, form in enumerate(("{}.copy()", _ROWS, "list({})")):
            change = layout.before(code, first, f"{name} = {form.format(name)}")
            yield code.edit(blamed, "copy", (2.4 if places else 4.5) + rank / 10, change)


def _alias(code: Code, node: ast.Assign, target: ast.expr, value: ast.expr) -> Iterator[Edit]:
    changed = {name for name, _ in code.mutations}
    match value:
        case ast.BinOp(left=ast.Name(id=name), op=op) if (
            code[target] == name and type(op) in _SIGNS
        ):
            text = f"{name} {_SIGNS[type(op)]}= {code[value.right]}"
            yield code.replace(node, text, "in-place", 5.5)
        case ast.Name() | ast.Attribute() if {root(target), root(value)} & changed:
            yield code.replace(value, f"{code[value]}.copy()", "copy", 1.5)
            yield code.replace(value, _ROWS.format(code[value]), "copy", 2)
        case (
            ast.Subscript(value=held, slice=ast.Slice(lower=None, upper=None))
            | ast.Call(func=ast.Name(id="list") | ast.Attribute(attr="copy"), args=[held])
            | ast.Call(func=ast.Attribute(value=held, attr="copy"))
        ):  # A copy of the outer list shares the inner ones.
            yield code.replace(value, _ROWS.format(code[held]), "copy", 1.8)
    if isinstance(target, ast.Name) and _is_parameter(code, node, target.id):
        yield code.replace(target, f"{target.id}[:]", "rebound", 5)


def _defaults(code: Code, function: ast.FunctionDef) -> Iterator[Edit]:
    names = parameters(function)
    for name, default in zip(reversed(names), reversed(function.args.defaults), strict=False):
        if not _is_container(default):
            continue
        fresh = layout.conditional(code, f"{name} is None", f"{name} = {code[default]}")
        changes = [code.put(default, "None"), layout.before(code, layout.opening(function), *fresh)]
        # Recursive calls that relied on the shared default must be handed the new object.
        for call in code.walk(function):
            if isinstance(call, ast.Call) and called(call) == function.name and call.args:
                is_given = len(call.args) > names.index(name) - ("self" in names)
                if not is_given and name not in [keyword.arg for keyword in call.keywords]:
                    at = code.end(call.args[-1])
                    changes.append((at, at, f", {name}={name}"))
        yield code.edit(default, "mutable-default", 0.5, *changes)


def _resets(code: Code, node: ast.Assign, name: str) -> Iterator[Edit]:
    """A variable is set up once, and was meant to start afresh for each call or each turn."""
    value, holder = node.value, code.parent[node]
    if not (_is_container(value) or isinstance(value, ast.Constant)):
        return
    fresh = layout.text_of(code, node)
    is_changed = any(held == name for held, _ in code.mutations)
    if isinstance(holder, ast.ClassDef):
        if is_changed:
            setup = next((f for f in holder.body if getattr(f, "name", "") == "__init__"), None)
            if isinstance(setup, ast.FunctionDef):
                own = layout.before(code, layout.opening(setup), "self." + fresh[0], *fresh[1:])
                yield code.edit(node, "kept-state", 0.8, own)
            for entry in code.entries:
                cleared = layout.before(
                    code, layout.opening(entry), f"{holder.name}.{name}.clear()"
                )
                yield code.edit(node, "kept-state", 2, cleared)
        return
    is_assigned = any(name in names for scope, names in code.bound.items() if scope)
    if holder is code.tree and (is_changed or is_assigned):
        for entry in code.entries:
            first = layout.opening(entry)
            if is_changed:
                yield code.edit(
                    node, "kept-state", 1, layout.before(code, first, f"{name}.clear()")
                )
            for place in (first, *_turns(code, entry.body)):
                lines = [f"global {name}", *fresh]
                if any(isinstance(s, ast.Global) and name in s.names for s in entry.body):
                    lines = fresh
                cost = 1.2 if place is first else 2.5
                yield code.edit(node, "kept-state", cost, layout.before(code, place, *lines))
    for place in _turns(code, layout.following(code, node)):
        cost = 3.4 if is_changed else 4.5
        yield code.edit(node, "kept-state", cost, layout.before(code, place, *fresh))
    if loop := code.loop(node):  # Or the other way round.
        moved = layout.before(code, loop, *fresh)
        yield code.edit(node, "moved", 3, layout.remove(code, node), moved)


def _turns(code: Code, statements: list[ast.stmt]) -> list[ast.stmt]:
    """The first statement of each loop among these."""
    return [node.body[0] for node in code.walk(*statements) if isinstance(node, LOOPS)]
