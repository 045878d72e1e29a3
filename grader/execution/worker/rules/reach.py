"""Follow a submission's code from the places where a case enters it."""

import ast
from collections import defaultdict, deque
from collections.abc import Callable, Iterable

from grader.execution import rules
from grader.execution.worker.rules.meanings import Data, Instance, Meaning, Meanings
from grader.execution.worker.rules.names import Names, Outside, OwnModule, Target
from grader.execution.worker.rules.scopes import Definition, Function

Changes = Callable[[str], dict[str, list[ast.AST]]]


def _may_be_anyones(owners: list[Meaning]) -> bool:
    return not owners or any(isinstance(each, Instance) and not each.exact for each in owners)


class Reach:
    def __init__(self, names: Names, meanings: Meanings, changes: Changes) -> None:
        self._names, self._index = names, names.index
        self._meanings, self._changes = meanings, changes
        self.nodes: dict[ast.AST, None] = {}
        """Everything that may run."""
        self.classes: list[ast.ClassDef] = []
        self._methods: dict[str, None] = {}
        """The attributes asked of objects that may be of any of `classes`."""
        self._entered: set[Target] = set()
        self._pending: deque[ast.AST] = deque()

    def follow(self, starts: Iterable[Target], methods: Iterable[str], program: str) -> None:
        """`program` is the file whose whole top level runs, if any."""
        self._ask(methods)
        self._enter(starts)
        if program:
            self._run_parts(self._index.modules[program].node)
        while self._pending:
            node = self._pending.popleft()
            if node not in self.nodes:
                self.nodes[node] = None
                self._visit(node)
                self._run_parts(node)

    def _run_parts(self, node: ast.AST) -> None:
        """A definition waits until something refers to it."""
        self._pending += (n for n in self._index.children[node] if not isinstance(n, Definition))

    def _ask(self, methods: Iterable[str]) -> None:
        for name in sorted(set(methods) - self._methods.keys()):
            self._methods[name] = None
            for each in list(self.classes):
                self._enter(self._meanings.members(each, name))

    def _enter(self, targets: Iterable[Target]) -> None:
        for target in targets:
            if not isinstance(target, ast.AST) or target in self._entered:
                continue
            self._entered.add(target)
            site = self._index.sites[target]
            if isinstance(target, ast.alias):
                self._enter(self._names.imported(target))
            elif isinstance(target, Definition):
                self._pending.append(target)
            elif not site.scope.outer:
                self._run_at_top(target)
            if not site.scope.outer:
                name = getattr(target, "id", "") or getattr(target, "name", "")
                for change in self._changes(site.file).get(name, ()):
                    self._run_at_top(change)

    def _run_at_top(self, node: ast.AST) -> None:
        """Its statement runs, and so do the first lines of the blocks around that."""
        statement = self._index.statement(node)
        for each in self._index.around(statement):
            parts = self._index.children[each]
            if each is statement and not hasattr(each, "body"):
                self._pending.append(each)
            else:
                self.nodes[each] = None
                self._pending += (n for n in parts if isinstance(n, ast.expr | ast.withitem))

    def _visit(self, node: ast.AST) -> None:
        self._ask(rules.special_methods(node))
        if isinstance(node, ast.ClassDef):
            self.classes.append(node)
            for name in self._index.scopes[node].bindings:
                special = name.startswith("__") and name.endswith("__")
                if name in self._methods or (special and name not in rules.ON_DEMAND):
                    self._enter(self._meanings.members(node, name))
        elif isinstance(node, ast.Name):
            updated = isinstance(self._index.sites[node].parent, ast.AugAssign)
            if isinstance(node.ctx, ast.Load) or updated:
                self._enter_name(node)
        elif access := self._meanings.access(node):
            owners = self._meanings.owners(*access)
            for owner in owners:
                self._enter(self._meanings.members(owner, access[1]))
            if _may_be_anyones(owners):
                self._ask([access[1]])

    def _enter_name(self, node: ast.Name) -> None:
        targets = self._names.lookup(node)
        self._enter(targets)
        # A variable may get its only value from a function that declares it `global`.
        if not targets:
            for change in self._changes(self._index.sites[node].file).get(node.id, ()):
                self._run_at_top(change)

    def is_own_attribute(self, owner: ast.expr, name: str) -> bool:
        """Where the owner is unknown, the student's own attribute of that name gets the benefit."""
        owners = self._meanings.owners(owner, name)
        if any(isinstance(each, OwnModule) for each in owners):
            return True
        stored = any(each in self.nodes for each in self._index.stored.get(name, ()))
        own = [each for each in owners if not isinstance(each, Data | Outside)]
        if owners and not own:
            return False
        if _may_be_anyones(owners):
            own += self.classes
        return stored or any(self._meanings.members(each, name) for each in own)

    def _callees(self, node: ast.AST) -> list[Meaning]:
        """The functions that this node calls, or hands on to be called."""
        meanings, parent = self._meanings, self._index.sites[node].parent
        if isinstance(node, ast.Lambda):
            return [node]
        found: list[Meaning] = []
        if isinstance(node, ast.Name | ast.Attribute):
            if not isinstance(node.ctx, ast.Load) or isinstance(parent, ast.Attribute):
                return []
            found += meanings.of(node)
            if isinstance(node, ast.Attribute) and not meanings.owners(node.value, node.attr):
                found += (m for each in self.classes for m in meanings.members(each, node.attr))
        if self._index.is_called(node):
            classes = [each for each in found if isinstance(each, ast.ClassDef)]
            found += (m for each in classes for m in meanings.members(each, "__init__"))
        # `len(self.rest)` calls `__len__`, unless `rest` is known to be plain data.
        for name in sorted(rules.special_methods(node)):
            parts = node.args if isinstance(node, ast.Call) else self._index.children[node]
            for part in parts:
                owners = meanings.owners(part, name)
                if not owners and isinstance(part, ast.Attribute):
                    owners = list(self.classes)
                found += (m for each in owners for m in meanings.members(each, name))
        return found

    def recursive_call(self) -> ast.AST | None:
        """A node by which a function comes back to itself."""
        calls: dict[ast.AST, dict[ast.AST, ast.AST]] = defaultdict(dict)
        for node in self.nodes:
            if caller := self._index.function_around(node):
                match node:
                    case ast.Call(func=ast.Name() as f, args=[ast.Name() as g, *_]) if f.id == g.id:
                        if any(isinstance(n, ast.arg) for n in self._names.lookup(f)):
                            return node  # A function that is passed to itself.
                for callee in self._callees(node):
                    if isinstance(callee, Function | ast.Lambda):
                        calls[caller].setdefault(callee, node)
        for caller, callees in calls.items():
            seen: set[ast.AST] = set()
            for first, node in callees.items():
                pending = [first]
                while pending:
                    if (function := pending.pop()) is caller:
                        return node
                    if function not in seen:
                        seen.add(function)
                        pending += calls.get(function, ())
        return None
