"""Find what a name refers to, by Python's rules for scopes and imports."""

import ast
import builtins
import contextlib
import importlib
import posixpath
import sys
from collections.abc import Collection
from dataclasses import dataclass

from grader.execution.worker.rules.scopes import Index, Scope
from grader.execution.worker.sources import Sources, Unusable

# Importing these does more than define names.
_NOISY = {"this", "antigravity", "idlelib", "turtle", "turtledemo", "tkinter", "__hello__"}
_FROM_SITE = {"exit", "quit", "help"}


@dataclass(frozen=True)
class Outside:
    """Something that the student did not write, such as `builtins.sorted` or `math`."""

    dotted: str
    given: bool = False
    """It is from one of the teacher's modules."""


@dataclass(frozen=True)
class OwnModule:
    stem: str
    """The path of one of the student's files or folders, without `.py`."""


Target = ast.AST | Outside | OwnModule
"""A node here is one of a scope's bindings."""


def _exports(module: str, name: str) -> bool:
    """Whether `from module import *` brings in the name. Only the standard library is asked."""
    top = module.partition(".")[0]
    if top in sys.stdlib_module_names and top not in _NOISY and "__main__" not in module:
        with contextlib.suppress(ImportError):
            found = importlib.import_module(module)
            return name in getattr(found, "__all__", vars(found))
    return not hasattr(builtins, name)


class Names:
    def __init__(self, sources: Sources, entry: str, program: bool, given: Collection[str]) -> None:
        self._sources, self._home = sources, posixpath.dirname(entry)
        self.elsewhere = sources.elsewhere
        self._given = {path.removesuffix(".py").partition("/")[0] for path in given}
        self._stems = {file.removesuffix(".py") for file in sources.texts}
        for file in sources.texts:
            while file := posixpath.dirname(file):
                self._stems.add(file)
        self.index = Index(entry if program else "")
        self.module(entry)

    def module(self, file: str) -> Scope:
        if file not in self.index.modules:
            statements = []
            with contextlib.suppress(Unusable):
                statements = [each.node for each in self._sources.checked(file)]
            self.index.add(file, statements)
        return self.index.modules[file]

    def find_module(self, dotted: str, folder: str | None = None) -> Outside | OwnModule:
        """`folder` is where a relative import starts."""
        path, top = dotted.replace(".", "/"), dotted.partition(".")[0]
        if top in self._given:
            return Outside(dotted, given=True)
        nearest = posixpath.join(self._home if folder is None else folder, path).rstrip("/")
        if folder is not None or (nearest in self._stems and top not in sys.builtin_module_names):
            return OwnModule(nearest)
        others = [stem for stem in self._stems if f"/{stem}".endswith(f"/{path}")]
        if others and top not in sys.stdlib_module_names:
            return OwnModule(min(others))
        return Outside(dotted)

    def _source_of(self, statement: ast.ImportFrom) -> Outside | OwnModule:
        folder = self.index.sites[statement].file
        for _ in range(statement.level):
            folder = posixpath.dirname(folder)
        return self.find_module(statement.module or "", folder if statement.level else None)

    def member(
        self, module: Outside | OwnModule, name: str, asked: tuple[str, ...] = ()
    ) -> list[Target]:
        """`asked` has the files that led here, since they may import each other in a circle."""
        if isinstance(module, Outside):
            return [Outside(f"{module.dotted}.{name}", module.given)]
        for file in (posixpath.join(module.stem, "__init__.py"), f"{module.stem}.py"):
            usable = file in self._sources.texts and file not in asked
            if usable and (found := self.at_top(file, name, asked=asked)):
                return found
        inner = posixpath.join(module.stem, name)
        return [OwnModule(inner)] if inner in self._stems else []

    def imported(self, alias: ast.alias) -> list[Target]:
        statement = self.index.sites[alias].parent
        if isinstance(statement, ast.ImportFrom):
            return self.member(self._source_of(statement), alias.name)
        return [self.find_module(alias.name if alias.asname else alias.name.partition(".")[0])]

    def at_top(
        self, file: str, name: str, before: int | None = None, asked: tuple[str, ...] = ()
    ) -> list[Target]:
        """A module's name once it has loaded, or while the statement at `before` runs."""
        index, scope = self.index, self.module(file)

        def earlier(binding: ast.AST) -> bool:
            position = index.sites[binding].position
            if before is None or position < before:
                return True
            # In a loop, a binding further down may have run already.
            return position == before and index.sites[index.statement(binding)].parent != scope.node

        own = index.standing(scope, list(filter(earlier, scope.bindings.get(name, ()))))
        for star in reversed(list(filter(earlier, scope.bindings.get("*", ())))):
            statement = index.sites[star].parent
            assert isinstance(statement, ast.ImportFrom)
            if own and index.sites[own[-1]].position >= index.sites[star].position:
                break
            source = self._source_of(statement)
            if isinstance(source, Outside):
                known = source.dotted in sys.stdlib_module_names
                if (own and not known) or not _exports(source.dotted, name):
                    continue
            if found := self.member(source, name, (*asked, file)):
                return found
        return list(own)

    def lookup(self, node: ast.Name) -> list[Target]:
        index, name = self.index, node.id
        site = index.sites[node]
        scope = site.scope
        while scope.outer and not isinstance(scope.declared.get(name), ast.Global):
            visible = scope is site.scope or not isinstance(scope.node, ast.ClassDef)
            if visible and name in scope.bindings and name not in scope.declared:
                return self._local(scope, name)
            scope = scope.outer
        before = None if index.function_around(node) else site.position
        found = self.at_top(site.file, name, before)
        if found or self._is_set_by_function(site.file, name):
            return found
        if name == "__builtins__":
            return [Outside("builtins")]
        exists = hasattr(builtins, name) or name in _FROM_SITE
        return [Outside(f"builtins.{name}")] if exists else []

    def _local(self, scope: Scope, name: str) -> list[Target]:
        bindings = scope.bindings[name]
        if all(isinstance(each, ast.FunctionDef) for each in bindings):
            return list(self.index.standing(scope, bindings))
        return list(bindings)

    def _is_set_by_function(self, file: str, name: str) -> bool:
        return any(
            isinstance(scope.declared.get(name), ast.Global) and name in scope.bindings
            for node, scope in self.index.scopes.items()
            if self.index.sites[node].file == file
        )
