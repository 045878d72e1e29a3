"""What the names in a file stand for, and which code a function can reach."""

import ast
from collections.abc import Iterable
from functools import cached_property

from grader.worker.repair.edits.code import Code

MUTATORS = {"add", "append", "appendleft", "clear", "discard", "extend", "insert", "pop"}
MUTATORS |= {"popleft", "remove", "reverse", "setdefault", "sort", "update"}
LOOPS = (ast.For, ast.While)


def parameters(function: ast.FunctionDef | ast.Lambda) -> list[str]:
    return [each.arg for each in function.args.posonlyargs + function.args.args]


def called(node: ast.AST | None) -> str:
    """The name of the function or method that a node calls, if it is a call."""
    match node:
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
            return name
    return ""


def root(node: ast.AST) -> str:
    """The variable or attribute that holds `a[i][j]` or `self.a[i]`."""
    while isinstance(node, ast.Subscript):
        node = node.value
    return str(getattr(node, "id", "") or getattr(node, "attr", ""))


def _binds(node: ast.AST) -> str | None:
    match node:
        case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
            return name
        case ast.alias():
            return (node.asname or node.name).partition(".")[0]
    return getattr(node, "name", None)


class Program(Code):
    def __init__(self, text: str, names: Iterable[str]) -> None:
        super().__init__(text)
        self.names = sorted(names)
        everything = self.walk(self.tree)
        self.functions = {f.name: f for f in everything if isinstance(f, ast.FunctionDef)}
        self.bound: dict[ast.AST | None, list[str]] = {}
        """The names that each function binds, in order. The module's are under None."""
        for node in everything:
            if name := _binds(node):
                own = self.bound.setdefault(self.function(node), [])
                if name not in own:
                    own.append(name)

    def function(self, node: ast.AST) -> ast.FunctionDef | None:
        return next((f for f in self.around(node) if isinstance(f, ast.FunctionDef)), None)

    def loop(self, node: ast.AST) -> ast.For | ast.While | None:
        """The nearest loop around a node, within its function."""
        holders = (n for n in self.around(node) if isinstance(n, (*LOOPS, ast.FunctionDef)))
        nearest = next(holders, None)
        return nearest if isinstance(nearest, LOOPS) else None

    def own(self, function: ast.FunctionDef) -> list[ast.AST]:
        """A function's nodes, without those of the functions within it."""
        return [node for node in self.walk(*function.body) if self.function(node) is function]

    def variables(self, node: ast.AST) -> list[str]:
        """The variables of the functions around a node, or else of the module."""
        scopes: list[ast.AST | None] = [
            f for f in self.around(node) if isinstance(f, ast.FunctionDef)
        ]
        names = (name for scope in scopes or [None] for name in self.bound.get(scope, ()))
        return [name for name in dict.fromkeys(names) if name not in self.functions]

    def mentions(self, *nodes: ast.AST) -> set[str]:
        return {node.id for node in self.walk(*nodes) if isinstance(node, ast.Name)}

    def calls_own(self, node: ast.AST) -> bool:
        return any(called(each) in self.functions for each in self.walk(node))

    def defined(self, statement: ast.stmt) -> set[str]:
        """The names that a statement of the module gives a value to, or changes."""
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            return {statement.name}
        within = self.walk(statement)
        changed = {name for name, node in self.mutations if node in within}
        return changed | set(filter(None, map(_binds, within)))

    @cached_property
    def mutations(self) -> list[tuple[str, ast.AST]]:
        """Each place that may change a container, with the container's name."""
        found: list[tuple[str, ast.AST]] = []
        for node in self.walk(self.tree):
            match node:
                case ast.Call(func=ast.Attribute(value=held, attr=method)) if method in MUTATORS:
                    found.append((root(held), node))
                case ast.Subscript(ctx=ast.Store() | ast.Del()):
                    found.append((root(node), node))
                case ast.AugAssign(target=held, value=value) if not isinstance(value, ast.Constant):
                    found.append((root(held), node))
        return found

    @cached_property
    def entries(self) -> list[ast.FunctionDef]:
        """The functions that the cases call."""
        return [f for name, f in self.functions.items() if name in self.names or not self.names]

    @cached_property
    def reached(self) -> list[ast.stmt]:
        """The statements of the module that the names lead to."""
        defined = {statement: self.defined(statement) for statement in self.tree.body}
        wanted = set(self.names)
        while True:
            found = [statement for statement, names in defined.items() if names & wanted]
            if not (more := self.mentions(*found) - wanted):
                return found or self.tree.body
            wanted |= more
