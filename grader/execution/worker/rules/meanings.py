"""Work out roughly what an expression may be, which tells `self.sort` from a list's `sort`."""

import ast
import builtins
from collections import deque
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from grader.execution.worker.rules.names import Names, Outside, OwnModule, Target
from grader.execution.worker.rules.scopes import Comprehension, Definition, Function

_DEEPEST = 60
_BRANCHES = ast.If | ast.IfExp | ast.BoolOp | ast.For | ast.While | ast.Try | Comprehension
_CONTAINERS = (list, dict, set, str, deque)
_LITERALS = ast.List | ast.Tuple | ast.Set | ast.Dict | ast.JoinedStr | Comprehension
# These give back one of the things that they were given, which may be the student's own object.
_PICKERS = {"builtins.min", "builtins.max", "builtins.next", "copy.copy", "copy.deepcopy"}


@dataclass(frozen=True)
class Instance:
    of: ast.ClassDef
    exact: bool = True
    """False for `self`, which may be of a subclass."""


@dataclass(frozen=True)
class Data:
    """A value whose methods are not the student's."""


Meaning = ast.AST | Outside | OwnModule | Instance | Data
"""A node here is a definition or a lambda. No meanings at all is "unknown"."""


def _unique(groups: Iterable[Iterable[Meaning]]) -> list[Meaning]:
    return list(dict.fromkeys(each for group in groups for each in group))


class Meanings:
    def __init__(self, names: Names, graded: Collection[str]) -> None:
        self._names, self._index, self._graded = names, names.index, graded
        self._known: dict[ast.AST, list[Meaning]] = {}
        self._depth = 0

    def of(self, node: Target) -> list[Meaning]:
        if not isinstance(node, ast.AST):
            return [node]
        if node not in self._known:
            if self._depth > _DEEPEST:
                return []
            self._known[node] = []  # A value may be made from itself.
            self._depth += 1
            self._known[node] = self._work_out(node)
            self._depth -= 1
        return self._known[node]

    def _of_all(self, nodes: Iterable[Target]) -> list[Meaning]:
        return _unique(map(self.of, nodes))

    def access(self, node: ast.AST) -> tuple[ast.expr, str] | None:
        """The owner and the name in `x.name`, and in the other ways to write it."""
        match node:
            case ast.Attribute():
                return node.value, node.attr
            case ast.Call(args=[owner, ast.Constant(value=str(name)), *_]):
                if Outside("builtins.getattr") in self.of(node.func):
                    return owner, name
            case ast.Subscript(slice=ast.Constant(value=str(name))):
                if Outside("builtins") in self.of(node.value):
                    return node.value, name
                match node.value:
                    case ast.Attribute(value=owner, attr="__dict__"):
                        return owner, name
                    case ast.Call(func=ast.Name(id="vars"), args=[owner]):
                        return owner, name
        return None

    def owners(self, owner: ast.AST, name: str) -> list[Meaning]:
        """What `owner` may be, given that it has this attribute."""
        if any(hasattr(kind, name) for kind in _CONTAINERS):
            return self.of(owner) or ([Data()] if self._only_passes_on(owner, name) else [])
        return [each for each in self.of(owner) if each != Data()]

    def _only_passes_on(self, owner: ast.AST, name: str) -> bool:
        """A student's only `sort` cannot be the one that it always calls: it would never end."""
        caller = self._index.function_around(owner)
        namesakes = [n for n in self._index.scopes if isinstance(n, Function) and n.name == name]
        if caller is None or namesakes != [caller]:
            return False
        return not any(isinstance(each, _BRANCHES) for each in self._index.inside(caller))

    def family(self, start: ast.ClassDef) -> list[ast.ClassDef]:
        """The class, then the student's classes that it inherits from."""
        found = [start]
        for each in found:
            bases = self._of_all(each.bases)
            found += [b for b in bases if isinstance(b, ast.ClassDef) and b not in found]
        return found

    def members(self, owner: Meaning, name: str) -> list[Target]:
        if isinstance(owner, Outside | OwnModule):
            return self._names.member(owner, name)
        owner = owner.of if isinstance(owner, Instance) else owner
        for each in self.family(owner) if isinstance(owner, ast.ClassDef) else ():
            scope = self._index.scopes[each]
            if name in scope.bindings:
                return list(self._index.standing(scope, scope.bindings[name]))
        return []

    def _work_out(self, node: ast.AST) -> list[Meaning]:
        if isinstance(node, Definition | ast.Lambda):
            return [node]
        if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Store):
            return self._assigned(node)
        if access := self.access(node):
            owners, name = self.owners(*access), access[1]
            found = [each for owner in owners for each in self.members(owner, name)]
            if not any(isinstance(owner, Outside | OwnModule) for owner in owners):
                found += self._index.stored.get(name, ())
            return self._of_all(found)
        match node:
            case ast.Name():
                return self._of_name(node)
            case ast.alias():
                return self._of_all(self._names.imported(node))
            case ast.arg():
                return self._of_parameter(node)
            case ast.Call():
                return _unique(self._result(node, each) for each in self.of(node.func))
            case ast.IfExp():
                return self._of_all([node.body, node.orelse])
            case ast.BoolOp():
                return self._of_all(node.values)
            case ast.BinOp():
                return [each for each in self._of_all([node.left, node.right]) if each == Data()]
            case ast.Subscript(slice=ast.Slice()):
                return self.of(node.value)
            case ast.Constant():
                return [] if node.value is None else [Data()]
        return [Data()] if isinstance(node, _LITERALS) else []

    def _of_name(self, node: ast.Name) -> list[Meaning]:
        targets = self._names.lookup(node)
        found = self._of_all(targets)
        # In `max = max(marks)`, a variable that holds no function cannot be what is called.
        variables = all(
            isinstance(each, ast.Name) and not self._index.sites[each].scope.outer
            for each in targets
        )
        called = self._index.is_called(node) and hasattr(builtins, node.id)
        if called and variables and all(each == Data() for each in found):
            return [Outside(f"builtins.{node.id}")]
        return found

    def _assigned(self, target: ast.expr) -> list[Meaning]:
        parent = self._index.sites[target].parent
        if isinstance(parent, ast.Assign | ast.AnnAssign | ast.NamedExpr) and parent.value:
            return self.of(parent.value)
        if isinstance(parent, ast.Tuple):
            match self._index.sites[parent].parent:
                case ast.Assign(value=ast.Tuple(elts=values)) if len(values) == len(parent.elts):
                    return self.of(values[parent.elts.index(target)])
        return []

    def _of_parameter(self, node: ast.arg) -> list[Meaning]:
        function = self._index.sites[node].scope.node
        assert isinstance(function, Function | ast.Lambda)
        holder, signature = self._index.sites[function].scope.node, function.args
        positional = [*signature.posonlyargs, *signature.args]
        if node in (signature.vararg, signature.kwarg):
            return [Data()]
        if node not in positional or isinstance(function, ast.Lambda):
            return []
        name, at = function.name, positional.index(node)
        passed: list[ast.expr] = []
        decorators = {getattr(each, "id", "") for each in function.decorator_list}
        if isinstance(holder, ast.ClassDef) and "staticmethod" not in decorators:
            if at == 0:
                return [holder] if "classmethod" in decorators else [Instance(holder, exact=False)]
            name, at = holder.name if name == "__init__" else name, at - 1
        for call in list(self._index.calls.get(name, ())):
            passed += call.args[at : at + 1]
            passed += [each.value for each in call.keywords if each.arg == node.arg]
        # Callers that no case reaches are among these, so functions that they pass are left out.
        found: list[Meaning] = [m for m in self._of_all(passed) if isinstance(m, Instance | Data)]
        if not found and isinstance(holder, ast.Module) and name in self._graded:
            return [] if self._has_graded_class(holder) else [Data()]
        return found

    def _has_graded_class(self, module: ast.Module) -> bool:
        return any(isinstance(n, ast.ClassDef) and n.name in self._graded for n in module.body)

    def _result(self, call: ast.Call, callee: Meaning) -> list[Meaning]:
        if isinstance(callee, ast.ClassDef):
            return [Instance(callee)]
        # What comes back from `memoize(f)` or `partial(f, 1)` stands for `f`.
        wrapped = [m for m in self._of_all(call.args[:1]) if isinstance(m, Function | ast.Lambda)]
        if isinstance(callee, Function):
            return _unique([self._of_all(self._index.returned.get(callee, ())), wrapped])
        if isinstance(call.func, ast.Call) and wrapped:
            return [*wrapped]
        if not isinstance(callee, Outside) or callee.given or callee.dotted in _PICKERS:
            return []
        match callee.dotted, call.args:
            case "builtins.__import__" | "importlib.import_module", [ast.Constant(str(name)), *_]:
                return [self._names.find_module(name)]
            case "builtins.super", _:
                holders = (n for n in self._index.around(call) if isinstance(n, ast.ClassDef))
                holder = next(holders, None)
                parents = self._of_all(holder.bases) if holder else []
                return [Instance(n) for n in parents if isinstance(n, ast.ClassDef)] or [Data()]
            case "builtins.type" | "builtins.getattr", _:
                return []
        return [*wrapped] if wrapped and callee.dotted.startswith("functools.") else [Data()]
