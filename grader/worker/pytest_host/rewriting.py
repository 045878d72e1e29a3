"""Compile a test file a statement at a time, with its comparisons reported to a `Watch`."""

import ast
import dis
import functools
from types import CodeType

from grader.worker.source.bindings import DEFINITIONS
from grader.worker.source.sources import compile_each

WATCH = "@watch"
"""The `Watch` among the file's globals, under a name that no source can spell."""
_OF_TRUTH = ("assertTrue", "assertFalse")


def _watch(method: str, at: ast.AST, *arguments: ast.expr) -> ast.expr:
    watch = ast.copy_location(ast.Name(WATCH, ast.Load()), at)
    function = ast.copy_location(ast.Attribute(watch, method, ast.Load()), at)
    return ast.copy_location(ast.Call(function, list(arguments), []), at)


class _Rewriter(ast.NodeTransformer):
    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        if len(node.ops) == 1:
            name = ast.copy_location(ast.Constant(type(node.ops[0]).__name__), node)
            return _watch("compare", node, name, node.left, node.comparators[0])
        node.left = _watch("see", node, node.left)
        node.comparators = [_watch("see", node, each) for each in node.comparators]
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        """Watch both sides of a subtraction, as in `abs(result - 2.5) < 0.01`."""
        self.generic_visit(node)
        if isinstance(node.op, ast.Sub):
            node.left, node.right = _watch("see", node, node.left), _watch("see", node, node.right)
        return node

    def visit_Name(self, node: ast.Name | ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        name = node.id if isinstance(node, ast.Name) else node.attr
        is_any = name == "ANY" and isinstance(node.ctx, ast.Load)
        return _watch("own", node, node) if is_any else node

    visit_Attribute = visit_Name

    def visit_match_case(self, node: ast.match_case) -> ast.AST:
        node.body = [self.visit(each) for each in node.body]  # A pattern cannot hold a call.
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if _called(node) not in _OF_TRUTH or not node.args or not _compares(node.args[0]):
            return self.generic_visit(node)
        test = node.args.pop(0)
        self.generic_visit(node)
        node.args.insert(0, test if isinstance(test, ast.Starred) else self._deciding(test))
        return node

    def visit_Assert(self, node: ast.Assert) -> ast.AST:
        if _compares(node.test):
            test = self._deciding(node.test)
        elif isinstance(test := self.visit(node.test), ast.UnaryOp):
            test.operand = _watch("decides", node, _watch("see", node, test.operand))
        else:
            test = _watch("decides", node, _watch("see", node, test))
        node.test = ast.copy_location(ast.BoolOp(ast.And(), [test, _watch("passed", node)]), node)
        node.msg = _watch("fail", node, *filter(None, [node.msg]))
        return node

    def _deciding(self, test: ast.expr) -> ast.expr:
        """Rewrite an assertion's condition, so that only its own values are remembered."""
        match test:
            case ast.BoolOp():
                test.values = [self._deciding(each) for each in test.values]
            case ast.UnaryOp(op=ast.Not()):
                test.operand = self._deciding(test.operand)
            case ast.Compare(ops=[_]):
                call: ast.Call = self.visit(test)
                call.args.append(ast.copy_location(ast.Constant(True), test))
                return call
            case _:
                return _watch("decides", test, self.visit(test))
        return test


def _compares(test: ast.expr) -> bool:
    return any(isinstance(each, ast.Compare) for each in ast.walk(test))


def _called(node: ast.AST) -> str:
    """The name of the function, method or property that gives an expression's value, if any."""
    match node:
        case ast.Call(func=ast.Name(id=name)) | ast.Call(func=ast.Attribute(attr=name)):
            return name
    return node.attr if isinstance(node, ast.Attribute) else ""


def bound_by(code: CodeType) -> list[str]:
    """The names that a compiled statement defines."""
    return [each.argval for each in dis.get_instructions(code) if each.opname == "STORE_NAME"]


@functools.lru_cache(maxsize=32)
def compiled(file: str, source: str) -> list[tuple[CodeType, bool]]:
    """Each statement's code, and whether it is an `assert`. The file's calls of its tests go."""
    body, kept = ast.parse(source, file).body, []
    defined = {node.name for node in body if isinstance(node, ast.FunctionDef)}
    for node in body:
        match node:
            case ast.Expr(ast.Call(ast.Name(name))) if name in defined and name.startswith("test"):
                continue
        kept.append(_Rewriter().visit(node))
    return [(each.code, isinstance(each.node, ast.Assert)) for each in compile_each(file, kept)]


@functools.lru_cache(maxsize=8)
def _statements(source: str) -> list[ast.stmt]:
    return [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.stmt)]


def _around(source: str, line: int) -> list[ast.stmt]:
    """The statements that a line is in, from the outermost inwards."""
    return [node for node in _statements(source) if node.lineno <= line <= (node.end_lineno or 0)]


def _operands(node: ast.AST) -> list[ast.expr]:
    """The expressions whose values an assertion tests."""
    match node:
        case ast.Assert(test=inner) | ast.Expr(value=inner) | ast.UnaryOp(operand=inner):
            return _operands(inner)
        case ast.Compare(left=left, comparators=[right]):
            return [left, right]
        case ast.Call(args=[ast.Compare() as inner, *_]) if _called(node) in _OF_TRUTH:
            return _operands(inner)
        case ast.Call(args=arguments) if _called(node).startswith("assert"):
            return arguments
    return []


def students_side(source: str, line: int, returned_by: tuple[frozenset[str], ...]) -> str:
    """Which of an assertion's two values is the student's: "left", "right", or "" if unsure.

    It has to be written as a call of the function that was seen to return it, or as a variable
    that is given nothing but such a call. An equal number may be the same object by chance.
    """
    around = _around(source, line)
    if not around or len(returned_by) != 2:
        return ""
    scope = next((each for each in reversed(around) if isinstance(each, DEFINITIONS)), around[0])
    nodes = list(ast.walk(scope))
    bound = [node.arg for node in nodes if isinstance(node, ast.arg)]
    bound += [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    assigned = {ast.unparse(n.targets[0]): n.value for n in nodes if isinstance(n, ast.Assign)}
    sides = []
    triples = zip(("left", "right"), _operands(around[-1]), returned_by, strict=False)
    for side, operand, functions in triples:
        if isinstance(operand, ast.Name) and bound.count(operand.id) == 1:
            operand = assigned.get(operand.id, operand)
        if _called(operand) in functions:
            sides.append(side)
    return sides[0] if len(sides) == 1 else ""


def statement_at(source: str, line: int) -> str:
    """The innermost statement on that line. A `with` has its body, which is what it tested."""
    around = _around(source, line)
    return ast.unparse(around[-1]) if around else ""
