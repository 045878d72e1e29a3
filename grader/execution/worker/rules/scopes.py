"""Index a submission's code: where each node is, and what gives each name its value."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

Function = ast.FunctionDef | ast.AsyncFunctionDef
Definition = Function | ast.ClassDef
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
_LEAVING = ast.Return | ast.Raise | ast.Break | ast.Continue


@dataclass(eq=False)
class Scope:
    node: ast.AST
    outer: "Scope | None" = None
    bindings: dict[str, list[ast.AST]] = field(default_factory=lambda: defaultdict(list))
    """For each name: its definitions, imports, parameters and assigned `Name`s, in order."""
    declared: dict[str, ast.Global | ast.Nonlocal] = field(default_factory=dict)


@dataclass(frozen=True)
class Site:
    file: str
    position: int
    """Which of the file's top-level statements holds the node."""
    scope: Scope
    parent: ast.AST


def is_main_guard(node: ast.AST) -> bool:
    match node:
        case ast.If(test=ast.Compare(left=left, ops=[ast.Eq() | ast.In()], comparators=[right])):
            return any(isinstance(n, ast.Name) and n.id == "__name__" for n in (left, right))
    return False


def _bound_name(node: ast.AST) -> str | None:
    match node:
        case ast.Name(ctx=ast.Store()):
            return node.id
        case ast.alias():
            return node.asname or node.name.partition(".")[0]
        case ast.arg():
            return node.arg
        case ast.MatchMapping():
            return node.rest
        case ast.ExceptHandler() | ast.MatchAs() | ast.MatchStar():
            return node.name
    return node.name if isinstance(node, Definition) else None


class Index:
    def __init__(self, main_file: str) -> None:
        """`main_file` is the one that runs as a program, if any does."""
        self._main_file = main_file
        self.modules: dict[str, Scope] = {}
        self.sites: dict[ast.AST, Site] = {}
        self.scopes: dict[ast.AST, Scope] = {}
        """The scope that each function, class and comprehension opens."""
        self.children: dict[ast.AST, list[ast.AST]] = {}
        """Without annotations, and without code that can never run."""
        self.stored: dict[str, list[ast.Attribute]] = defaultdict(list)
        """Every assignment to an attribute, by the attribute's name."""
        self.calls: dict[str, list[ast.Call]] = defaultdict(list)
        """Every call, by the last word before its brackets."""
        self.returned: dict[ast.AST, list[ast.expr]] = defaultdict(list)

    def add(self, file: str, statements: list[ast.stmt]) -> None:
        module = ast.Module(statements, [])
        scope = self.modules[file] = Scope(module)
        self.children[module] = list(statements)
        for position, statement in enumerate(statements):
            pending: list[tuple[ast.AST, Site]] = [(statement, Site(file, position, scope, module))]
            while pending:
                node, site = pending.pop()
                self._record(node, site)
                parts = self.children[node] = list(self._live_parts(node, file))
                for part in reversed(parts):
                    pending.append((part, Site(file, position, self._scope_of(part, node), node)))

    def _live_parts(self, node: ast.AST, file: str) -> Iterator[ast.AST]:
        dead = {"annotation", "returns", "ctx", "op", "ops"}
        if is_main_guard(node):
            dead.add("orelse" if file == self._main_file else "body")
        elif isinstance(node, ast.If | ast.While) and isinstance(node.test, ast.Constant):
            dead.add("orelse" if node.test.value else "body")
        for name, value in ast.iter_fields(node):
            if name in dead:
                continue
            for part in value if isinstance(value, list) else [value]:
                if isinstance(part, ast.AST):
                    yield part
                if isinstance(part, _LEAVING):
                    break

    def _scope_of(self, part: ast.AST, node: ast.AST) -> Scope:
        """Defaults, decorators, bases and a comprehension's first iterable belong outside."""
        site = self.sites[node]
        scope = site.scope
        if isinstance(node, Definition):
            return self.scopes[node] if isinstance(part, ast.stmt) else scope
        if isinstance(node, ast.Lambda):
            return self.scopes[node] if part is node.body else scope
        if isinstance(node, Comprehension):
            return self.scopes[node]
        if isinstance(part, ast.arg):
            return self.scopes[site.parent]
        if isinstance(node, ast.comprehension) and isinstance(site.parent, Comprehension):
            if part is site.parent.generators[0].iter:
                return self.sites[site.parent].scope
        elif isinstance(node, ast.NamedExpr) and part is node.target:
            while isinstance(scope.node, Comprehension) and scope.outer:
                scope = scope.outer
        return scope

    def _record(self, node: ast.AST, site: Site) -> None:
        self.sites[node], scope = site, site.scope
        if isinstance(node, Definition | ast.Lambda | Comprehension):
            self.scopes[node] = Scope(node, scope)
        if name := _bound_name(node):
            scope.bindings[name].append(node)
        match node:
            case ast.Global() | ast.Nonlocal():
                scope.declared.update(dict.fromkeys(node.names, node))
            case ast.Attribute(ctx=ast.Store()):
                self.stored[node.attr].append(node)
            case ast.Call(func=ast.Name(id=called) | ast.Attribute(attr=called)):
                self.calls[called].append(node)
            case ast.Return(value=ast.expr() as value):
                self.returned[scope.node].append(value)

    def around(self, node: ast.AST) -> Iterator[ast.AST]:
        """The node, then each one that holds it, as far as the top-level statement."""
        while node in self.sites:
            yield node
            node = self.sites[node].parent

    def inside(self, node: ast.AST) -> Iterator[ast.AST]:
        pending = [node]
        while pending:
            yield (node := pending.pop())
            pending += reversed(self.children[node])

    def statement(self, node: ast.AST) -> ast.stmt:
        return next(each for each in self.around(node) if isinstance(each, ast.stmt))

    def function_around(self, node: ast.AST) -> ast.AST | None:
        """The function or lambda that has to be called for this node to run."""
        scope: Scope | None = self.sites[node].scope
        while scope and not isinstance(scope.node, Function | ast.Lambda):
            scope = scope.outer
        return scope.node if scope else None

    def is_called(self, node: ast.AST) -> bool:
        parent = self.sites[node].parent
        return isinstance(parent, ast.Call) and parent.func is node

    def standing(self, scope: Scope, bindings: list[ast.AST]) -> list[ast.AST]:
        """The bindings that no later one is sure to have overwritten."""
        for at in reversed(range(len(bindings))):
            statement = self.statement(bindings[at])
            if isinstance(statement, ast.AnnAssign) and not statement.value:
                continue
            plain = Definition | ast.Assign | ast.AnnAssign | ast.Import | ast.ImportFrom
            # `@x.setter` builds on the earlier definition.
            builds = any(
                isinstance(each, ast.Attribute) and each.attr in ("setter", "deleter")
                for each in getattr(statement, "decorator_list", ())
            )
            certain = self.sites[statement].parent is scope.node
            if certain and isinstance(statement, plain) and not builds:
                return bindings[at:]
        return bindings
