"""Slips in returning: too early, not at all, or the right answer in the wrong form."""

import ast
from collections.abc import Iterator

from grader.protocol.tries import Change
from grader.worker.repair.edits import layout
from grader.worker.repair.edits.code import Code, called, parameters
from grader.worker.repair.edits.edit import Edit

_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_TRUTHS |= {"none": False}
_FORMS = ("list({})", "tuple({})", "{}[::-1]", "sorted({})", "int({})", "str({})", '"".join({})')


def edits(code: Code, node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.FunctionDef():
            yield from _missing(code, node)
            yield from _all_returns(code, node)
        case ast.For(orelse=[]) if any(isinstance(n, ast.Break) for n in code.walk(node)):
            yield from _not_found(code, node)
        case ast.Return():
            yield from _early(code, node)
            yield from _form(code, node)
        case ast.Expr(value=ast.Call() as call) if code.function(node):
            yield from _unused(code, node, call)
        case ast.Assign(targets=[ast.Name(id=name)], value=value) if code.calls_own(value):
            # A later try overwrites the result of an earlier one.
            cost = 2 if code.loop(node) else 4
            yield code.replace(value, f"{name} or {code[value]}", "overwritten", cost)
            yield code.replace(value, f"{name} and {code[value]}", "overwritten", cost + 3)


def _if_true(code: Code, statement: ast.stmt, value: ast.expr) -> Change | None:
    return layout.instead(code, statement, *layout.conditional(code, code[value], "return True"))


def falls_through(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.If) and statement.orelse:
        return falls_through(statement.body[-1]) or falls_through(statement.orelse[-1])
    return not isinstance(statement, ast.Return | ast.Raise)


def _missing(code: Code, function: ast.FunctionDef) -> Iterator[Edit]:
    last = function.body[-1]
    if not falls_through(last) or function.name == "__init__":
        return
    given = [n.value for n in code.own(function) if isinstance(n, ast.Return) and n.value]
    texts = [code[value] for value in given]
    values = {"False": 0.8 if "True" in texts else 3, "True": 1 if "False" in texts else 3.5}
    for name in reversed(code.bound.get(function, [])):
        values[name] = 2.5 if given else 1.5
    for name in parameters(function):
        values[f"len({name})"] = 2.6
    for text in [*texts, "0", "-1", "[]", '""']:
        values.setdefault(text, 3)
    for text, cost in values.items():
        yield code.edit(last, "missing-return", cost, layout.after(code, last, f"return {text}"))


def _not_found(code: Code, loop: ast.For) -> Iterator[Edit]:
    """Give a loop that breaks at what it finds an answer for finding nothing."""
    if function := code.function(loop):
        for text in (*(f"len({name})" for name in parameters(function)), "False", "-1", "None"):
            ending = layout.after(code, loop, "else:", f"{layout.step(code)}return {text}")
            yield code.edit(loop, "missing-return", 4, ending)


def _truth(code: Code, node: ast.Return) -> bool | None:
    """The answer that `return "True"`, `return 0` or a bare `return` stands for."""
    if isinstance(node.value, ast.Constant):
        return _TRUTHS.get(str(node.value.value).lower())
    return False if node.value is None or code[node.value] in ("[]", "()") else None


def _all_returns(code: Code, function: ast.FunctionDef) -> Iterator[Edit]:
    """Change one habit in every place where a function gives an answer."""
    nodes = code.own(function)
    returns = [node for node in nodes if isinstance(node, ast.Return)]
    unlike = [r for r in returns if code[r] not in ("return True", "return False")]
    if unlike:
        changes = [
            code.put(r, f"return bool({code.argument(r.value)})")
            if r.value and _truth(code, r) is None
            else code.put(r, f"return {_truth(code, r)}")
            for r in unlike
        ]
        are_literal = all(_truth(code, r) is not None for r in unlike)
        yield code.edit(unlike[0], "bool", 1.5 if are_literal else 3, *changes)
    tries = [(r, r.value) for r in returns if r.value and code.calls_own(r.value)]
    tries = [(r, value) for r, value in tries if r is not function.body[-1]]
    bare = [(n, n.value) for n in nodes if isinstance(n, ast.Expr) and code.calls_own(n)]
    for group in (tries, bare):
        if len(group) > 1:
            checked = [_if_true(code, statement, value) for statement, value in group]
            yield code.edit(group[0][0], "early-return", 2, *checked)
            chains = [n for n in nodes if layout.is_elif(code, n) and code.calls_own(n)]
            ifs = [(code.start(n), code.start(n) + len("el"), "") for n in chains]
            yield code.edit(group[0][0], "early-return", 2.2, *checked, *ifs)
    prints = [(n, n.value) for n in nodes if isinstance(n, ast.Expr) and called(n.value) == "print"]
    shown = [(n, c.args[0]) for n, c in prints if isinstance(c, ast.Call) and len(c.args) == 1]
    if len(shown) > 1:
        returned = [code.put(n, f"return {code[value]}") for n, value in shown]
        yield code.edit(shown[0][0], "print-for-return", 3 if returns else 1, *returned)


def _early(code: Code, node: ast.Return) -> Iterator[Edit]:
    loop, holder, value = code.loop(node), code.parent[node], node.value
    function = code.function(node)
    if value and function and node is not function.body[-1] and not isinstance(value, ast.Constant):
        cost = (1 if loop else 2.5) if code.calls_own(value) else 5
        change = _if_true(code, node, value)
        yield code.edit(node, "early-return", cost, change)
        if loop and not layout.following(code, loop):
            ending = layout.after(code, loop, "return False")
            yield code.edit(node, "early-return", cost + 0.2, change, ending)
    if not loop:
        return
    yield code.replace(node, "continue", "early-return", 3.5)
    yield code.replace(node, "break", "early-return", 5)
    # The answer for "none of them" is given after the first try, not after the last.
    removal = layout.remove(code, node)
    if isinstance(holder, ast.If) and holder.orelse == [node]:
        above, own = layout.rows(code, holder.body[-1]), layout.rows(code, node)
        if above and own:
            is_ended = code.text[own[1] - 1] in "\r\n"
            removal = above[1] - (0 if is_ended else len(code.newline)), own[1], ""
    is_last_resort = holder is loop or getattr(holder, "orelse", None) == [node]
    outer: ast.For | ast.While | None = loop
    while outer:
        cost = 1.2 if is_last_resort else 4
        moved = layout.after(code, outer, code[node])
        yield code.edit(node, "early-return", cost, removal, moved)
        outer = code.loop(outer)


def _form(code: Code, node: ast.Return) -> Iterator[Edit]:
    value, function = node.value, code.function(node)
    if value is None or isinstance(value, ast.Constant | ast.Name):
        is_literal = not isinstance(value, ast.Name)
        names = code.bound.get(function, []) if is_literal else []
        lengths = [f"len({name})" for name in (parameters(function) if function else [])]
        for text in ("False", "True", "0", "[]", "None", *lengths, *names):
            cost = 6.5 if code[node] in ("return True", "return False") else 4.5
            yield code.replace(node, f"return {text}", "returned-value", cost)
    if function and node is function.body[-1] and code[node] == "return True":
        for name in code.bound.get(function, []):  # True only if something was found.
            yield code.replace(node, f"return bool({name})", "returned-value", 5)
    if value is None or isinstance(value, ast.Constant):
        return
    yield code.replace(value, f"bool({code.argument(value)})", "bool", 2.8)
    yield code.replace(node, f"print({code[value]})", "print-for-return", 5.5)
    if not isinstance(value, ast.Compare | ast.BoolOp):
        for rank, form in enumerate(_FORMS):
            inner = code.operand(value) if form.startswith("{") else code.argument(value)
            yield code.replace(value, form.format(inner), "conversion", 3.5 + rank / 3)
    yield code.replace(value, f"not {code.operand(value)}", "condition", 5.5)


def _unused(code: Code, statement: ast.Expr, call: ast.Call) -> Iterator[Edit]:
    if called(call) == "print":
        for value in call.args:
            cost = 2 if len(call.args) == 1 else 4
            yield code.replace(statement, f"return {code[value]}", "print-for-return", cost)
    elif called(call) in code.functions:
        yield code.replace(statement, f"return {code[call]}", "missing-return", 1.5)
        yield code.edit(statement, "missing-return", 1.6, _if_true(code, statement, call))
        for held in call.args:
            if isinstance(held, ast.Name):
                yield code.replace(call, f"{held.id} = {code[call]}", "lost-result", 4)
