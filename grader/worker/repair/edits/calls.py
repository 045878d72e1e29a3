"""Slips in calling: the wrong function, a result that is lost or None, or the wrong type."""

import ast
from collections.abc import Iterator

from grader.worker.repair.edits import layout
from grader.worker.repair.edits.code import Code, called, parameters
from grader.worker.repair.edits.edit import Edit

_OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any", "sorted": "list"}
_CONFUSED = {
    "append": "extend add",
    "extend": "append",
    "add": "append update",
    "remove": "pop discard",
    "pop": "remove",
    "index": "count find",
    "find": "index",
    "lower": "upper",
    "upper": "lower",
    "strip": "rstrip",
    "lstrip": "removeprefix strip",
    "rstrip": "removesuffix strip",
    "keys": "values items",
    "values": "keys items",
    "items": "keys values",
    "int": "float round",
    "float": "int",
    "round": "int",
    "tuple": "list",
    "list": "tuple sorted",
    "set": "list dict.fromkeys",
    "sum": "len any",
    "len": "sum",
    "max": "any",
}
_IN_PLACE = {"sort", "reverse", "append", "extend", "insert", "remove", "add", "update"}
_COPYING = {"sorted", "lower", "upper", "strip", "replace", "union", "reversed", "int", "list"}
_MUST_BE_CALLED = {"sort", "reverse", "pop", "copy", "lower", "upper", "strip", "split", "items"}


def edits(code: Code, node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.Call():
            yield from _other_function(code, node)
            yield from _arguments(code, node)
            yield from _result(code, node)
            yield from _ordering(code, node)
        case ast.Attribute(attr=name) if name in _MUST_BE_CALLED or name in code.functions:
            if called(code.parent[node]) != name:
                yield code.replace(node, f"{code[node]}()", "call", 0.5)
        case ast.Subscript(value=ast.Attribute(attr=name) as method) if name in _IN_PLACE | {"pop"}:
            yield code.replace(node, f"{code[method]}({code[node.slice]})", "call", 0)
        case ast.AugAssign(op=ast.Add(), value=item) | ast.BinOp(op=ast.Add(), right=item):
            cost = 3.5 if isinstance(node, ast.AugAssign) else 6
            if isinstance(item, ast.Name | ast.Subscript):
                for form in ("[{}]", "({},)", "str({})"):
                    yield code.replace(item, form.format(code[item]), "conversion", cost)
        case ast.Compare(
            left=ast.Name() as left, ops=[ast.Eq() | ast.NotEq()], comparators=[right]
        ):
            yield from _emptiness(code, node, right)
            if isinstance(right, ast.Name):
                # A list is never equal to a string or a tuple.
                is_list = any(f"{side.id} = [" in code.text for side in (left, right))
                cost = 2.5 if is_list else 5.5
                for side in (left, right):
                    for form in ("list({})", "{}.lower()"):
                        yield code.replace(side, form.format(side.id), "conversion", cost)
    if isinstance(node, ast.List | ast.Tuple) and isinstance(node.ctx, ast.Load):
        yield from _brackets(code, node)
    elif isinstance(node, ast.Dict) and not node.keys:
        yield code.replace(node, "set()", "conversion", 4)


def _emptiness(code: Code, test: ast.Compare, right: ast.expr) -> Iterator[Edit]:
    """Test the length: `x == []` is false of an empty tuple, and `x == None` of anything empty."""
    if code[right] in ("[]", "()", "None", '""', "''"):
        sign = "==" if isinstance(test.ops[0], ast.Eq) else "!="
        yield code.replace(test, f"len({code[test.left]}) {sign} 0", "condition", 2.5)


def _brackets(code: Code, node: ast.List | ast.Tuple) -> Iterator[Edit]:
    inside = code.argument(node)[1:-1]
    holder = code.parent[node]
    # A list is never equal to a tuple, which matters where one is stored or looked for.
    is_item = isinstance(holder, ast.Compare) or called(holder) == "append"
    is_item = is_item or getattr(holder, "elts", None) == [node]
    cost = 4 if is_item or len(node.elts) < 2 else 6
    if isinstance(node, ast.Tuple):
        yield code.replace(node, f"[{inside.rstrip(', ')}]", "conversion", cost)
    else:
        comma = "," if len(node.elts) == 1 else ""
        yield code.replace(node, f"({inside}{comma})", "conversion", cost + 0.5)
    if len(node.elts) == 1:
        yield code.replace(node, code.operand(node.elts[0]), "conversion", 5)


def _other_function(code: Code, node: ast.Call) -> Iterator[Edit]:
    name, end = called(node), code.end(node.func)
    if name in _OPPOSITES and isinstance(node.func, ast.Name):
        yield code.edit(node, "opposite", 3, code.put(node.func, _OPPOSITES[name]))
    for meant in _CONFUSED.get(name, "").split():
        yield code.edit(node, "call", 4.2, (end - len(name), end, meant))
    match node:
        case ast.Call(func=ast.Name() | ast.Subscript(), args=[index]) if (
            not name or name in code.variables(node)
        ):
            yield code.replace(node, f"{code[node.func]}[{code[index]}]", "call", 1)
        case ast.Call(
            func=ast.Attribute(value=held, attr="sorted" | "reversed" | "max" | "min" | "sum")
        ):
            rest = [code[each] for each in (held, *node.args, *node.keywords)]
            yield code.replace(node, f"{name}({', '.join(rest)})", "call", 0.5)
            yield code.edit(node, "call", 1, (end - len(name), end, name.removesuffix("ed")))
        case ast.Call(func=ast.Name(id="sort" | "reverse")) if name not in code.functions:
            yield code.replace(node.func, name.removesuffix("e") + "ed", "call", 0.5)
        case ast.Call(func=ast.Name(id="input")):
            for kind in ("int", "float"):
                yield code.replace(node, f"{kind}({code[node]})", "conversion", 3)
        case ast.Call(func=ast.Name(id="reversed" | "map" | "filter" | "zip" | "set")):
            yield code.replace(node, f"list({code[node]})", "conversion", 4)
        case ast.Call(func=ast.Attribute(value=held, attr="append"), args=[item]):
            yield code.replace(node, f"{code[held]}.insert(0, {code[item]})", "order", 5)
    if len(node.args) == 1 and isinstance(node.func, ast.Name) and name != "print":
        cost = 2.6 if name in ("round", "int") else 5.5
        yield code.replace(node, code.operand(node.args[0]), "call", cost)
    if not node.args and isinstance(node.func, ast.Attribute):
        yield code.replace(node, code[node.func.value], "call", 5.5)


def _with(code: Code, call: ast.Call, argument: str, kind: str, cost: float) -> Edit:
    given = [*call.args, *call.keywords]
    at = max(map(code.end, given), default=code.end(call) - 1)
    return code.edit(call, kind, cost, (at, at, f", {argument}" if given else argument))


def _arguments(code: Code, node: ast.Call) -> Iterator[Edit]:
    given = [*node.args, *node.keywords]
    if len(given) > 1:
        for index in range(len(given)):
            is_option = index >= len(node.args)
            yield code.edit(node, "argument", 4 if is_option else 7, code.without(given, index))
    if called(node) == "pop" and not given:
        yield _with(code, node, "0", "argument", 4)
    if called(node) == "pop" and len(given) == 1:
        yield code.replace(given[0], "", "argument", 4.5)
    if called(node) == "replace" and len(given) == 2:
        yield _with(code, node, "1", "argument", 4)
    if function := code.functions.get(called(node)):
        wanted = [name for name in parameters(function) if name != "self"]
        for name in wanted[len(node.args) :]:
            if name in code.variables(node):
                yield _with(
                    code, node, f"{name}={name}" if node.keywords else name, "argument", 1.5
                )


def _ordering(code: Code, node: ast.Call) -> Iterator[Edit]:
    options = {keyword.arg for keyword in node.keywords}
    if called(node) in ("sort", "sorted") and "reverse" not in options:
        yield _with(code, node, "reverse=True", "order", 2.5)
    if called(node) in ("sort", "sorted", "min", "max") and "key" not in options:
        yield _with(code, node, "key=lambda item: item[1]", "order", 4.5)


def _result(code: Code, node: ast.Call) -> Iterator[Edit]:
    name, holder = called(node), code.parent[node]
    if name in code.functions:
        return
    if isinstance(holder, ast.Expr) and name in _COPYING:
        held = (
            node.func.value if isinstance(node.func, ast.Attribute) else next(iter(node.args), None)
        )
        if isinstance(held, ast.Name | ast.Attribute | ast.Subscript):
            yield code.replace(node, f"{code[held]} = {code[node]}", "lost-result", 0.5)
    if name not in _IN_PLACE or not isinstance(node.func, ast.Attribute):
        return
    container, rest = code[node.func.value], [code[each] for each in node.args + node.keywords]
    if isinstance(holder, ast.Expr):
        return
    # The method changes its container and gives None, but its result is used.
    copies = {
        "sort": f"sorted({', '.join([container, *rest])})",
        "reverse": f"{container}[::-1]",
        "append": f"{container} + [{', '.join(rest)}]",
        "extend": f"{container} + {', '.join(rest)}",
        "add": f"{container} | {{{', '.join(rest)}}}",
    }
    if isinstance(holder, ast.Assign) and code[holder.targets[0]] == container:
        yield code.replace(holder, code[node], "none-result", 0)
    if isinstance(holder, ast.AugAssign):
        yield code.replace(
            holder, f"{code[holder.target]}.{name}({', '.join(rest)})", "none-result", 0
        )
    if name in copies:
        yield code.replace(node, copies[name], "none-result", 0.3)
    if isinstance(holder, ast.Return):
        change = layout.instead(code, holder, code[node], f"return {container}")
        yield code.edit(node, "none-result", 0.6, change)
