"""Rewrite one of the grader's modules as Python 3.9, so that a kit runs the grader's own code.

The result calls the helpers in `kit/older.py`, under the name `_older`. It rewrites only what
the shipped modules use, and the kit's tests run each of those on Python 3.9.
"""

import ast
from collections.abc import Iterator

_CONVERSIONS = {-1: "", ord("s"): "!s", ord("r"): "!r", ord("a"): "!a"}


def _expression(source: str) -> ast.expr:
    return ast.parse(source, mode="eval").body


def _sequence(patterns: list[ast.pattern], subject: str) -> Iterator[str]:
    count = len(patterns)
    star = next((i for i, each in enumerate(patterns) if isinstance(each, ast.MatchStar)), count)
    size = f"== {count}" if star == count else f">= {count - 1}"
    yield f"_older.is_sequence({subject}) and _older.length({subject}) {size}"
    for index, each in enumerate(patterns):
        if index == star:
            yield _test(each, f"_older.to_list({subject})[{star}:{star + 1 - count or ''}]")
        else:
            yield _test(each, f"{subject}[{index if index < star else index - count}]")


def _instance(pattern: ast.MatchClass, subject: str) -> Iterator[str]:
    kind = ast.unparse(pattern.cls)
    yield f"_older.is_instance({subject}, {kind})"
    for index, each in enumerate(pattern.patterns):
        yield _test(each, f"_older.positional({subject}, {kind}, {index})")
    for name, each in zip(pattern.kwd_attrs, pattern.kwd_patterns, strict=True):
        yield f"_older.has({subject}, {name!r}) and {_test(each, f'{subject}.{name}')}"


def _test(pattern: ast.pattern, subject: str) -> str:
    """Write a pattern as the source of a condition, which puts captures in `_captured_NAME`."""
    match pattern:
        case ast.MatchValue(value=value):
            return f"{subject} == {ast.unparse(value)}"
        case ast.MatchSingleton(value=constant):
            return f"{subject} is {constant}"
        case ast.MatchStar(name=name) | ast.MatchAs(pattern=None, name=name):
            # A list that is not empty is true, whatever it holds.
            return f"[(_captured_{name} := {subject})]" if name else "True"
        case ast.MatchAs(pattern=ast.pattern() as inner, name=name):
            return f"{_test(inner, subject)} and [(_captured_{name} := {subject})]"
        case ast.MatchOr(patterns=patterns):
            return f"({' or '.join(_test(each, subject) for each in patterns)})"
        case ast.MatchSequence(patterns=patterns):
            return " and ".join(_sequence(patterns, subject))
        case ast.MatchClass():
            return " and ".join(_instance(pattern, subject))
    raise NotImplementedError(ast.unparse(pattern))


class _Lowering(ast.NodeTransformer):
    def visit_Match(self, node: ast.Match) -> list[ast.stmt]:
        self.generic_visit(node)
        subject = f"_subject_{node.lineno}"
        chain: list[ast.stmt] = []
        for case in reversed(node.cases):
            test = _test(case.pattern, subject)
            names = (getattr(part, "name", None) for part in ast.walk(case.pattern))
            test += "".join(f" and [({name} := _captured_{name})]" for name in names if name)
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
