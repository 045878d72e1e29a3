"""Rewrite one of the grader's modules as Python 3.9, so that a kit runs the grader's own code.

The result calls the helpers in `kit/older.py`, under the name `_older`. It rewrites only what
the shipped modules use, and the kit's tests run each of those on Python 3.9.
"""

import ast

_CONVERSIONS = {-1: "", ord("s"): "!s", ord("r"): "!r", ord("a"): "!a"}

Captures = dict[str, str]
"""Each name that a pattern captures, with the source of its value."""


def _expression(source: str) -> ast.expr:
    return ast.parse(source, mode="eval").body


def _all(tests: list[str], parts: list[tuple[ast.pattern, str]]) -> tuple[str, Captures]:
    bindings: Captures = {}
    for pattern, subject in parts:
        test, more = _pattern(pattern, subject)
        tests.append(test)
        bindings |= more
    return f"({' and '.join(tests)})", bindings


def _sequence(patterns: list[ast.pattern], subject: str) -> tuple[str, Captures]:
    count = len(patterns)
    star = next((i for i, each in enumerate(patterns) if isinstance(each, ast.MatchStar)), None)
    items = [f"{subject}[{index}]" for index in range(count)]
    size = f"== {count}"
    if star is not None:
        after, size = count - star - 1, f">= {count - 1}"
        items[star] = f"_older.to_list({subject})[{star}:{-after or ''}]"
        items[star + 1 :] = [f"{subject}[{index}]" for index in range(-after, 0)]
    tests = [f"_older.is_sequence({subject})", f"_older.length({subject}) {size}"]
    return _all(tests, list(zip(patterns, items, strict=True)))


def _instance(pattern: ast.MatchClass, subject: str) -> tuple[str, Captures]:
    kind = ast.unparse(pattern.cls)
    tests = [f"_older.is_instance({subject}, {kind})"]
    tests += [f"_older.has({subject}, {name!r})" for name in pattern.kwd_attrs]
    items = [f"_older.positional({subject}, {kind}, {i})" for i in range(len(pattern.patterns))]
    items += [f"{subject}.{name}" for name in pattern.kwd_attrs]
    return _all(tests, list(zip([*pattern.patterns, *pattern.kwd_patterns], items, strict=True)))


def _alternatives(patterns: list[ast.pattern], subject: str) -> tuple[str, Captures]:
    options = [_pattern(each, subject) for each in patterns]
    bindings = options[-1][1]
    for test, own in reversed(options[:-1]):
        bindings = {name: f"({own[name]} if {test} else {bindings[name]})" for name in own}
    return f"({' or '.join(test for test, _ in options)})", bindings


def _pattern(pattern: ast.pattern, subject: str) -> tuple[str, Captures]:
    """Write a pattern as the source of a condition, and list the names that it captures."""
    match pattern:
        case ast.MatchValue(value=value):
            return f"{subject} == {ast.unparse(value)}", {}
        case ast.MatchSingleton(value=constant):
            return f"{subject} is {constant}", {}
        case ast.MatchStar(name=name) | ast.MatchAs(pattern=None, name=name):
            return "True", {name: subject} if name else {}
        case ast.MatchAs(pattern=ast.pattern() as inner, name=str(name)):
            test, bindings = _pattern(inner, subject)
            return test, bindings | {name: subject}
        case ast.MatchOr(patterns=patterns):
            return _alternatives(patterns, subject)
        case ast.MatchSequence(patterns=patterns):
            return _sequence(patterns, subject)
        case ast.MatchClass():
            return _instance(pattern, subject)
    raise NotImplementedError(ast.unparse(pattern))


class _Lowering(ast.NodeTransformer):
    def visit_Match(self, node: ast.Match) -> list[ast.stmt]:
        self.generic_visit(node)
        subject = f"_subject_{node.lineno}"
        chain: list[ast.stmt] = []
        for case in reversed(node.cases):
            test, bindings = _pattern(case.pattern, subject)
            if bindings:  # A list that is not empty is true, whatever it holds.
                test += f" and [{', '.join(f'({n} := {v})' for n, v in bindings.items())}]"
            if case.guard:
                test += f" and ({ast.unparse(case.guard)})"
            chain = [ast.If(_expression(test), case.body, chain)]
        return [ast.Assign([ast.Name(subject, ast.Store())], node.subject), *chain]

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.op, ast.BitOr):
            return ast.Call(_expression("_older.either"), [node.left, node.right], [])
        return node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        function = ast.unparse(node.func)
        if function in ("isinstance", "issubclass"):
            node.args[1] = ast.Call(_expression("_older.classes"), node.args[1:], [])
        if function.startswith("bisect_") and any(each.arg == "key" for each in node.keywords):
            node.func, node.args = _expression("_older.bisect_by_key"), [node.func, *node.args]
        if function == "zip":
            node.keywords = []  # It has no `strict`.
        return node

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.expr:
        """Write an f-string as a call of `format`.

        From Python 3.12, `ast.unparse` nests quotes in f-strings as older ones cannot.
        """
        template, arguments = "", []
        for part in node.values:
            if isinstance(part, ast.Constant):
                template += str(part.value).replace("{", "{{").replace("}", "}}")
            elif isinstance(part, ast.FormattedValue):
                template += "{" + _CONVERSIONS[part.conversion] + ":{}}"
                spec = part.format_spec or ast.Constant("")
                arguments += [self.visit(part.value), self.visit(spec)]
        return ast.Call(ast.Attribute(ast.Constant(template), "format", ast.Load()), arguments, [])

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.stmt:
        """Write a field's annotation as text, so that it is read only when a reply is checked."""
        if isinstance(node.annotation, ast.Constant) and isinstance(node.annotation.value, str):
            node.annotation = _expression(node.annotation.value)
        self.generic_visit(node)
        node.annotation = ast.Constant(ast.unparse(node.annotation))
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> ast.arg:
        return ast.arg(node.arg)


def lowered(source: str) -> ast.Module:
    tree = ast.parse(source)
    tree.body.insert(0, ast.Import([ast.alias("grader", "_older")]))
    _Lowering().visit(tree)
    return ast.fix_missing_locations(tree)
