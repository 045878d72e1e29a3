"""Follow names to the code that they reach. No value's type is ever guessed.

Code is reached in parts: a definition, a top-level statement, or a program's whole top level.
"""

import ast
from collections.abc import Collection, Iterable, Iterator

from grader.worker.source.bindings import DEFINITIONS, FUNCTIONS, Bindings, Target, attribute

CONSTRUCTORS = ("__new__", "__init__", "__post_init__")


def is_special(name: str) -> bool:
    """Whether Python itself may call a method of this name, other than to make an object."""
    return name.startswith("__") and name.endswith("__") and name not in CONSTRUCTORS


def _changed_name(node: ast.AST) -> str:
    """The `x` of `x.append(1)`, `x[0] = 1` or `x.y = 1`."""
    match node:
        case (
            ast.Expr(value=ast.Call(func=ast.Attribute(value=owner)))
            | ast.Subscript(ctx=ast.Store(), value=owner)
            | ast.Attribute(ctx=ast.Store(), value=owner)
        ):
            while isinstance(owner, ast.Subscript | ast.Attribute):
                owner = owner.value
            return owner.id if isinstance(owner, ast.Name) else ""
    return ""


class Reach:
    """Follows names, but not into top-level code that calls a `graded` one: that is a test."""

    def __init__(self, bindings: Bindings, graded: Collection[str]) -> None:
        self.bindings, self._graded = bindings, graded
        self._next: dict[ast.AST, list[ast.AST]] = {}
        self._changes: dict[str, dict[str, list[ast.AST]]] = {}

    def named(self, names: Iterable[str]) -> list[Target]:
        """Look up some of the exercise's names, each in the file that it is graded from."""
        code = self.bindings
        files = code.sources.elsewhere
        return [each for name in names for each in code.at_top(files.get(name, code.entry), name)]

    def starts(self, names: Iterable[str]) -> list[ast.AST]:
        """The parts where a case that uses these names enters the code."""
        code = self.bindings
        top_level = [code.module(code.entry).node] if code.program else []
        return [*top_level, *self.parts(self.named(names))]

    def follow(self, starts: Iterable[ast.AST], methods: Collection[str] | None) -> list[ast.AST]:
        """List the parts that these lead to, in order.

        A class leads to its constructors and to the `methods`. With None it leads to every method,
        so the list has all that could possibly run.
        """
        found = list(dict.fromkeys(starts))
        seen = set(found)
        for part in found:
            more = self._mentioned(part)
            if isinstance(part, ast.ClassDef):
                every = self.bindings.opened[part].bindings
                names = every if methods is None else (*CONSTRUCTORS, *methods)
                more = [*more, *(each for name in names for each in self.own(part, name))]
            found += [each for each in dict.fromkeys(more) if each not in seen]
            seen.update(more)
        return found

    def follow_attributes(self, starts: list[ast.AST], methods: Iterable[str]) -> list[ast.AST]:
        """List the parts that these lead to, with every method whose name those parts use."""
        names = set(methods)
        while True:
            found = self.follow(starts, sorted(names))
            nodes = [node for part in found for node in self.bindings.nodes(part)]
            if any(getattr(node, "id", "") == "getattr" for node in nodes):
                return self.follow(starts, None)
            used = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
            if used <= names:
                return found
            names |= used

    def own(self, holder: ast.ClassDef, name: str) -> list[ast.AST]:
        """The definitions of this name in the class itself."""
        code = self.bindings
        code.nodes(holder)
        found = code.standing(code.opened[holder].bindings.get(name, []))
        return [each for each in found if isinstance(each, DEFINITIONS)]

    def methods(self, node: ast.AST) -> list[ast.AST]:
        """What `self.name` or `Class.name` stands for, if that class itself defines it."""
        if not isinstance(node, ast.Attribute) or not isinstance(node.value, ast.Name):
            return []
        owners = (self._class_of(each) for each in self.bindings.meanings(node.value))
        return [method for each in owners if each for method in self.own(each, node.attr)]

    def _class_of(self, target: Target) -> ast.ClassDef | None:
        """Find the class that a class's own name, `self` or `cls` stands for."""
        if isinstance(target, ast.arg):
            method = self.bindings.scope[target].node
            if not isinstance(method, FUNCTIONS) or method.args.args[:1] != [target]:
                return None
            if any(getattr(each, "id", "") == "staticmethod" for each in method.decorator_list):
                return None
            target = self.bindings.scope[method].node
        return target if isinstance(target, ast.ClassDef) else None

    def _mentioned(self, part: ast.AST) -> list[ast.AST]:
        if part not in self._next:
            code, found = self.bindings, list[ast.AST]()
            for node in code.nodes(part):
                if type(node) is ast.Name:
                    if type(node.ctx) is ast.Load or type(code.parent[node]) is ast.AugAssign:
                        targets = code.of(node)
                        found += self.parts(targets) if targets else self._changing(node, node.id)
                elif type(node) in (ast.Attribute, ast.Call) and attribute(node):
                    found += [*self.parts(code.of(node)), *self.methods(node)]
            self._next[part] = found
        return self._next[part]

    def parts(self, targets: list[Target]) -> Iterator[ast.AST]:
        """The code that gives these bindings their values."""
        code = self.bindings
        for target in code.imported(targets):
            if type(target) is ast.Name and not code.scope[target].outer:
                whole = code.top_statement(target)
                yield code.statement(target) if self._is_test(whole) else whole
                yield from self._changing(target, target.id)
            elif isinstance(target, DEFINITIONS):
                yield target
                if type(target) is ast.ClassDef and not code.scope[target].outer:
                    yield from self._changing(target, target.name)

    def _is_test(self, part: ast.AST) -> bool:
        return any(
            isinstance(node, ast.Assert)
            or (getattr(node, "id", "") in self._graded and self.bindings.is_called(node))
            for node in self.bindings.nodes(part)
        )

    def _changing(self, node: ast.AST, name: str) -> list[ast.AST]:
        """The top-level statements of the node's file that fill in a variable as it loads."""
        file = self.bindings.scope[node].file
        if file not in self._changes:
            self._changes[file] = {}
            for statement in ast.iter_child_nodes(self.bindings.module(file).node):
                is_live = statement in self.bindings.parent
                if is_live and not isinstance(statement, DEFINITIONS):
                    for changed in set(self._changed_by(statement)):
                        self._changes[file].setdefault(changed, []).append(statement)
        return self._changes[file].get(name, [])

    def _changed_by(self, statement: ast.AST) -> Iterator[str]:
        code = self.bindings
        if self._is_test(statement):
            return
        for node in code.nodes(statement):
            yield _changed_name(node)
            match node:
                case ast.Expr(value=ast.Call(func=ast.Name() as called)):
                    for function in code.of(called):
                        if isinstance(function, FUNCTIONS) and not self._is_test(function):
                            scope = code.opened[function]
                            yield from scope.declared.keys() & scope.bindings.keys()
                            changed = set(map(_changed_name, code.nodes(function)))
                            yield from changed - scope.bindings.keys()
