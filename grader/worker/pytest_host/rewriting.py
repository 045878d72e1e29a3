"""Compile a test file a statement at a time, with its comparisons reported to a `Watch`."""

import __future__

import ast
import functools
from dataclasses import dataclass
from types import CodeType
from typing import Any

WATCH = "@watch"
"""The `Watch` among the file's globals, under a name that no source can spell."""
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


@dataclass(frozen=True)
class Part:
    code: CodeType
    binds: tuple[str, ...]
    is_assertion: bool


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

    def visit_Name(self, node: ast.Name) -> ast.AST:
        is_any = node.id == "ANY" and isinstance(node.ctx, ast.Load)
        return _watch("own", node, node) if is_any else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        is_any = node.attr == "ANY" and isinstance(node.ctx, ast.Load)
        return _watch("own", node, node) if is_any else node

    def visit_match_case(self, node: ast.match_case) -> ast.AST:
        node.body = [self.visit(each) for each in node.body]  # A pattern cannot hold a call.
        return node

    def visit_Assert(self, node: ast.Assert) -> ast.AST:
        negated = node.test.operand if isinstance(node.test, ast.UnaryOp) else node.test
        compares = any(isinstance(each, ast.Compare) for each in ast.walk(negated))
        test = self.visit(node.test)
        if not compares and isinstance(test, ast.UnaryOp):
            test.operand = _watch("value", node, test.operand)
        elif not compares:
            test = _watch("value", node, test)
        test = ast.copy_location(ast.BoolOp(ast.And(), [_watch("begin", node), test]), node)
        error = _watch("failed", node, *filter(None, [node.msg]))
        failure = ast.copy_location(ast.Raise(error), node)
        return ast.copy_location(
            ast.If(test, [ast.copy_location(ast.Pass(), node)], [failure]), node
        )


def _binds(node: ast.AST) -> list[str]:
    if isinstance(node, _DEFINITIONS):
        return [node.name]
    if isinstance(node, ast.alias):
        return [(node.asname or node.name).partition(".")[0]]
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        return [node.id]
    return [name for child in ast.iter_child_nodes(node) for name in _binds(child)]


def _separate(body: list[ast.stmt]) -> list[ast.stmt]:
    """One import to a statement, and none of the file's own calls of its tests."""
    defined = {node.name for node in body if isinstance(node, ast.FunctionDef)}
    statements: list[ast.stmt] = []
    for node in body:
        match node:
            case ast.ImportFrom(module=module, names=names, level=level):
                imports = (ast.ImportFrom(module, [name], level) for name in names)
                statements += [ast.copy_location(each, node) for each in imports]
            case ast.Expr(ast.Call(ast.Name(name))) if name in defined and name.startswith("test"):
                pass
            case _:
                statements.append(node)
    return statements


@functools.lru_cache(maxsize=32)
def compiled(file: str, source: str) -> list[Part]:
    parts, flags = [], 0
    for node in _separate(ast.parse(source, file).body):
        binds, is_assertion = tuple(_binds(node)), isinstance(node, ast.Assert)
        module = ast.Module([_Rewriter().visit(node)], [])
        code = compile(module, file, "exec", flags, dont_inherit=True)
        flags |= code.co_flags & __future__.annotations.compiler_flag
        parts.append(Part(code, binds, is_assertion))
    return parts


@functools.lru_cache(maxsize=8)
def _statements(source: str) -> list[ast.stmt]:
    return [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.stmt)]


def statement_at(source: str, line: int) -> str:
    """The innermost statement on that line. A `with` has its body, which is what it tested."""
    around: list[Any] = [n for n in _statements(source) if n.lineno <= line <= (n.end_lineno or 0)]
    return ast.unparse(around[-1]) if around else ""
