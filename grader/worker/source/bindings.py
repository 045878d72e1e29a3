"""Find what a name in a submission stands for, by Python's rules for scopes and imports."""

import ast
import builtins
import contextlib
import importlib
import posixpath
import sys
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from grader.protocol.rules import COMPREHENSIONS
from grader.worker.source.sources import Sources

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef)
SCOPES = {*DEFINITIONS, ast.Lambda, *COMPREHENSIONS}
_LEAVING = {ast.Return, ast.Raise, ast.Break, ast.Continue}
_NEVER_RUN = {"annotation", "returns", "ctx", "op", "ops"}
_NAMED = {*DEFINITIONS, ast.ExceptHandler, ast.MatchAs, ast.MatchStar}
_OVERWRITING = (*DEFINITIONS, ast.Assign, ast.Import, ast.ImportFrom)
# Importing these does more than define names.
_NOISY = {"this", "antigravity", "idlelib", "turtle", "turtledemo", "tkinter", "__hello__"}
_FROM_SITE = {"exit", "quit", "help"}


@dataclass(frozen=True)
class Outside:
    """Something that the student did not write, such as `builtins.sorted` or `math`."""

    dotted: str


@dataclass(frozen=True)
class OwnModule:
    stem: str
    """The path of one of the student's files or folders, without `.py`."""


Target = ast.AST | Outside | OwnModule
"""A node here is a binding: a definition, an import's alias, a parameter or an assigned name."""


@dataclass(eq=False)
class Scope:
    node: ast.AST
    file: str
    outer: "Scope | None" = None
    bindings: dict[str, list[ast.AST]] = field(default_factory=dict)
    declared: dict[str, ast.AST] = field(default_factory=dict)
    """The `global` or `nonlocal` statement of each name that has one."""


def bound_name(node: ast.AST) -> str:
    """The name that this very node gives a value to, if any."""
    if type(node) is ast.Name:
        return node.id if type(node.ctx) is ast.Store else ""
    if type(node) is ast.arg:
        return node.arg
    if type(node) is ast.alias:
        return node.asname or node.name.partition(".")[0]
    return (vars(node)["name"] or "") if type(node) in _NAMED else ""


def is_main_guard(node: ast.AST) -> bool:
    match node:
        case ast.If(test=ast.Compare(left=left, ops=[ast.Eq() | ast.In()], comparators=[right])):
            return any(isinstance(n, ast.Name) and n.id == "__name__" for n in (left, right))
    return False


def is_demonstration(node: ast.stmt) -> bool:
    """Whether a statement only tries the code out, so that nothing depends on it."""
    match node:
        case ast.Assert() | ast.Expr(value=ast.Call(func=ast.Name(id="print"))):
            return True
    return False


def first_line(node: ast.AST) -> int:
    """The line at which a node starts, which is that of its first decorator if it has any."""
    parts = node, *getattr(node, "decorator_list", ())
    return min(int(vars(part)["lineno"]) for part in parts)


def attribute(node: ast.AST) -> tuple[ast.expr, str] | None:
    """The owner and the name in `x.name`, and in the other ways to write it."""
    match node:
        case ast.Attribute():
            return node.value, node.attr
        case ast.Call(func=ast.Name(id="getattr"), args=[owner, ast.Constant(str(name)), *_]):
            return owner, name
        case ast.Subscript(slice=ast.Constant(str(name))):
            match node.value:
                case (
                    (ast.Name(id="__builtins__") as owner)
                    | ast.Attribute(value=owner, attr="__dict__")
                    | ast.Call(func=ast.Name(id="vars"), args=[owner])
                ):
                    return owner, name
    return None


def _exports(module: str, name: str) -> bool:
    """Whether `from module import *` brings in the name. Only the standard library is asked."""
    top = module.partition(".")[0]
    if top in sys.stdlib_module_names and top not in _NOISY and "__main__" not in module:
        with contextlib.suppress(ImportError):
            found = importlib.import_module(module)
            return name in getattr(found, "__all__", vars(found))
    return not hasattr(builtins, name)


class Bindings:
    """The scopes of a submission's files, each read when it is first needed."""

    def __init__(
        self, sources: Sources, entry: str, program: bool = False, given: Collection[str] = ()
    ) -> None:
        self.sources, self.entry, self.program = sources, entry, program
        self.given = {path.removesuffix(".py").partition("/")[0] for path in given}
        """The names of the teacher's modules."""
        self.parent: dict[ast.AST, ast.AST] = {}
        self.scope: dict[ast.AST, Scope] = {}
        """The scope that each node is in."""
        self.opened: dict[ast.AST, Scope] = {}
        """The scope that each definition, lambda and comprehension opens."""
        self._modules: dict[str, Scope] = {}
        self._runs: dict[ast.AST, list[ast.AST]] = {}
        self._resolved: dict[ast.Name, list[Target]] = {}
        self._stems = {file.removesuffix(".py") for file in sources.texts}
        for file in sources.texts:
            while file := posixpath.dirname(file):
                self._stems.add(file)

    def module(self, file: str) -> Scope:
        if file not in self._modules:
            self.add_module(file, ast.Module(self.sources.nodes(file), []))
        return self._modules[file]

    def add_module(self, file: str, tree: ast.Module) -> None:
        self.scope[tree] = self._modules[file] = Scope(tree, file)
        self.nodes(tree)

    def nodes(self, start: ast.AST) -> list[ast.AST]:
        """List the node and the live code within it, without the insides of inner definitions."""
        if start not in self._runs:
            found = self._runs[start] = []
            pending = [start]
            while pending:
                found.append(node := pending.pop())
                if node is start or type(node) not in DEFINITIONS:
                    parts = self._live_parts(node)
                    if parts and parts[0] not in self.parent:
                        self._record(node, parts)
                    pending += reversed(parts)
        return self._runs[start]

    def include(self, holder: ast.AST, block: list[ast.stmt]) -> None:
        """Read a block's dead statements too, so that their names can be looked up."""
        for statement in block:
            if statement not in self.parent:
                self._record(holder, [statement])
                self.nodes(statement)

    def _live_parts(self, node: ast.AST) -> list[ast.AST]:
        """A node's children, without annotations and code that can never run."""
        dead = _NEVER_RUN
        if type(node) is ast.If or type(node) is ast.While:
            if is_main_guard(node):
                is_main = self.program and self.scope[node].file == self.entry
                dead = {"orelse" if is_main else "body"}
            elif isinstance(node.test, ast.Constant):
                dead = {"orelse" if node.test.value else "body"}
        parts = []
        for name in node._fields:
            value = None if name in dead else getattr(node, name)
            for part in value if type(value) is list else (value,):
                if isinstance(part, ast.AST):
                    parts.append(part)
                    if type(part) in _LEAVING:
                        break
        return parts

    def _record(self, node: ast.AST, parts: list[ast.AST]) -> None:
        for part in parts:
            self.parent[part] = node
            scope = self.scope[part] = self._scope_of(part, node)
            if type(part) is ast.Global or type(part) is ast.Nonlocal:
                scope.declared.update(dict.fromkeys(part.names, part))
            elif name := bound_name(part):
                scope.bindings.setdefault(name, []).append(part)
            if type(part) in SCOPES:
                self.opened[part] = Scope(part, scope.file, scope)

    def _scope_of(self, part: ast.AST, node: ast.AST) -> Scope:
        """The scope that a node's child is in.

        Defaults, decorators, bases and a comprehension's first iterable belong outside.
        """
        scope = self.scope[node]
        if node in self.opened:
            is_body = isinstance(part, ast.stmt) or part is getattr(node, "body", part)
            return self.opened[node] if is_body else scope
        if type(part) is ast.arg:
            return self.opened[self.parent[node]]
        if type(node) is ast.comprehension and part is vars(scope.node)["generators"][0].iter:
            return self.scope[scope.node]
        if type(node) is ast.NamedExpr and part is node.target:
            while isinstance(scope.node, COMPREHENSIONS):
                scope = self.scope[scope.node]
        return scope

    def around(self, node: ast.AST) -> Iterator[ast.AST]:
        """The node, then each one that holds it, as far as the top-level statement."""
        while node in self.parent:
            yield node
            node = self.parent[node]

    def statement(self, node: ast.AST) -> ast.stmt:
        return next(each for each in self.around(node) if isinstance(each, ast.stmt))

    def top_statement(self, node: ast.AST) -> ast.stmt:
        *_, outermost = self.around(node)
        assert isinstance(outermost, ast.stmt)
        return outermost

    def function_around(self, node: ast.AST) -> ast.AST | None:
        """The function or lambda that has to be called for this node to run."""
        scope: Scope | None = self.scope[node]
        while scope and not isinstance(scope.node, (*FUNCTIONS, ast.Lambda)):
            scope = scope.outer
        return scope.node if scope else None

    def is_called(self, node: ast.AST) -> bool:
        return getattr(self.parent[node], "func", None) is node

    def place(self, node: ast.AST) -> tuple[int, int]:
        """Where the statement that holds the node starts."""
        statement = self.statement(node)
        return statement.lineno, statement.col_offset

    def standing(self, bindings: list[ast.AST]) -> list[ast.AST]:
        """Drop those of one name's bindings that a later one is sure to overwrite."""
        if len(bindings) < 2:
            return bindings
        bindings = sorted(bindings, key=self.place)
        for at in reversed(range(len(bindings))):
            statement = self.statement(bindings[at])
            decorators = getattr(statement, "decorator_list", ())
            # `@x.setter` builds on the earlier definition.
            builds = any(getattr(each, "attr", "") in ("setter", "deleter") for each in decorators)
            certain = self.parent[statement] is self.scope[bindings[at]].node
            if certain and isinstance(statement, _OVERWRITING) and not builds:
                return bindings[at:]
        return bindings

    def of(self, node: ast.AST) -> list[Target]:
        """The bindings of a name or of a module's attribute, or what an import brings in."""
        if type(node) is ast.Name:
            if node not in self._resolved:
                self._resolved[node] = self._of_name(node)
            return self._resolved[node]
        match node:
            case ast.alias():
                if isinstance(statement := self.parent[node], ast.ImportFrom):
                    return self._member(self.source_of(statement), node.name)
                return [self._find(node.name if node.asname else node.name.partition(".")[0])]
            case ast.Call(
                func=ast.Name(id="__import__" | "import_module")
                | ast.Attribute(attr="import_module"),
                args=[ast.Constant(str(name)), *_],
            ):
                return [self._find(name)]
        if not (access := attribute(node)):
            return []
        modules = (each for each in self.meanings(access[0]) if not isinstance(each, ast.AST))
        return [target for each in modules for target in self._member(each, access[1])]

    def imported(self, targets: list[Target]) -> list[Target]:
        """The targets, with what each import brings in instead of the import."""
        found = list(targets)
        for each in found:
            if type(each) is ast.alias:
                found += [target for target in self.of(each) if target not in found]
        return [each for each in found if type(each) is not ast.alias]

    def meanings(self, node: ast.AST) -> list[Target]:
        """Find what a node stands for, through imports and through assignments such as `a = b`."""
        found, ends = self.imported(self.of(node)), list[Target]()
        for each in found:
            match self.parent[each] if type(each) is ast.Name else None:
                case ast.Assign(value=ast.Name() as value):
                    found += [t for t in self.imported(self.of(value)) if t not in found]
                case ast.Assign(value=ast.Lambda() as value):
                    ends.append(value)
                case _:
                    ends.append(each)
        return ends

    def _of_name(self, node: ast.Name) -> list[Target]:
        name, scope = node.id, self.scope[node]
        while scope.outer and not isinstance(scope.declared.get(name), ast.Global):
            visible = scope is self.scope[node] or not isinstance(scope.node, ast.ClassDef)
            if visible and name in scope.bindings and name not in scope.declared:
                local = scope.bindings[name]
                only_functions = all(isinstance(each, FUNCTIONS) for each in local)
                return list(self.standing(local) if only_functions else local)
            scope = scope.outer
        if found := self.at_top(scope.file, name, None if self.function_around(node) else node):
            return found
        if name == "__builtins__":
            return [Outside("builtins")]
        exists = hasattr(builtins, name) or name in _FROM_SITE
        return [Outside(f"builtins.{name}")] if exists else []

    def at_top(
        self, file: str, name: str, user: ast.AST | None = None, asked: tuple[str, ...] = ()
    ) -> list[Target]:
        """Find what a module's global name stands for once the module has loaded.

        With `user`, a node of its top level, the answer is for the moment at which that runs.
        """

        def earlier(binding: ast.AST) -> bool:
            if user is None or self.place(binding) < self.place(user):
                return True
            # In a loop, a binding further down may have run already.
            shared = set(self.around(binding)) & set(self.around(user))
            return any(isinstance(each, ast.For | ast.While) for each in shared)

        bindings = self.module(file).bindings
        own = self.standing(list(filter(earlier, bindings.get(name, ()))))
        for star in reversed(list(filter(earlier, bindings.get("*", ())))):
            statement = self.parent[star]
            assert isinstance(statement, ast.ImportFrom)
            if own and self.place(own[-1]) >= self.place(star):
                break
            source = self.source_of(statement)
            if isinstance(source, Outside):
                known = source.dotted in sys.stdlib_module_names
                if (own and not known) or not _exports(source.dotted, name):
                    continue
            if found := self._member(source, name, (*asked, file)):
                return found
        return list(own)

    def _find(self, dotted: str, folder: str | None = None) -> Outside | OwnModule:
        """The module of this name. `folder` is where a relative import starts."""
        path, top = dotted.replace(".", "/"), dotted.partition(".")[0]
        if top in self.given:
            return Outside(dotted)
        home = posixpath.dirname(self.entry) if folder is None else folder
        nearest = posixpath.join(home, path).rstrip("/")
        if folder is not None or (nearest in self._stems and top not in sys.builtin_module_names):
            return OwnModule(nearest)
        others = [stem for stem in self._stems if f"/{stem}".endswith(f"/{path}")]
        if others and top not in sys.stdlib_module_names:
            return OwnModule(min(others))
        return Outside(dotted)

    def source_of(self, statement: ast.ImportFrom) -> Outside | OwnModule:
        folder = self.scope[statement].file
        for _ in range(statement.level):
            folder = posixpath.dirname(folder)
        return self._find(statement.module or "", folder if statement.level else None)

    def files_of(self, module: Outside | OwnModule) -> list[str]:
        """The student's files that importing the module may run, in Python's order of choice."""
        if isinstance(module, Outside):
            return []
        files = posixpath.join(module.stem, "__init__.py"), f"{module.stem}.py"
        return [file for file in files if file in self.sources.texts]

    def _member(
        self, module: Outside | OwnModule, name: str, asked: tuple[str, ...] = ()
    ) -> list[Target]:
        """Look a name up in a module. `asked` has the files that led here, to end any circle."""
        if isinstance(module, Outside):
            return [Outside(f"{module.dotted}.{name}")]
        for file in self.files_of(module):
            if file not in asked and (found := self.at_top(file, name, asked=asked)):
                return found
        inner = posixpath.join(module.stem, name)
        return [OwnModule(inner)] if inner in self._stems else []
