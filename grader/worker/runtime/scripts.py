"""Run a script's statements, which see the student's module only through the names they ask for."""

import ast
import builtins
import contextlib
import functools
import random
import sys
from collections.abc import Iterable, Iterator
from types import CodeType, ModuleType
from typing import Any

from grader.protocol.request import Request
from grader.protocol.steps import Statement
from grader.worker.runtime.graded_names import add_aliases

_FILE = "<script>"


@functools.lru_cache(maxsize=512)
def _compiled(source: str, is_expression: bool) -> CodeType:
    tree = ast.parse(source, _FILE)
    if is_expression and isinstance(last := tree.body[-1], ast.Expr):
        return compile(ast.Expression(last.value), _FILE, "eval", dont_inherit=True)
    return compile(tree, _FILE, "exec", dont_inherit=True)


class _Outside(dict[str, Any]):
    """The script's `__builtins__`, which Python asks for each name that the script has not set.

    So a name of the student's is looked up afresh at each use, even from inside a lambda.
    """

    def __init__(self, module: ModuleType) -> None:
        super().__init__(vars(builtins))
        self.student = vars(module)
        self.taken: dict[str, str] = {}
        """The student's name for each name that is to come from their module."""
        self.import_failed = False

    def __getitem__(self, name: str) -> Any:
        if name in self.taken:
            return self.student[self.taken[name]]
        if self.import_failed and name not in self:
            return self.student[name]
        return super().__getitem__(name)


class Script:
    def __init__(self, module: ModuleType, request: Request) -> None:
        self._module, self._renamed = module, request.renamed
        self._module_name = request.module_name
        random.seed(0)  # The script must draw the same numbers whatever the top level drew.
        add_aliases(vars(module), request.renamed)
        self._outside = _Outside(module)
        self._outside["__import__"] = self._import
        self._variables: dict[str, Any] = {"__name__": "__main__", "__builtins__": self._outside}
        self._imported: set[str] = set()

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, *more: Any, **options: Any
    ) -> ModuleType:
        if name == self._module_name:
            return self._module
        # The student's globals, so that a reference's relative import has a package to start from.
        return __import__(name, vars(self._module), None, *more, **options)

    @contextlib.contextmanager
    def _importable(self) -> Iterator[None]:
        """Put the student's module in `sys.modules` meanwhile.

        A teacher's module may import the student's too, under the exercise's name for it.
        """
        name = self._module_name
        is_free = name not in sys.modules and name not in sys.stdlib_module_names
        if is_free:
            sys.modules[name] = self._module
        try:
            yield
        finally:
            if is_free:
                sys.modules.pop(name, None)

    def run_imports(self, imports: Iterable[str]) -> None:
        for source in imports:
            if source in self._imported:
                continue
            self._imported.add(source)
            bound: dict[str, Any] = {}
            try:
                with self._importable():
                    exec(_compiled(source, False), self._variables, bound)
            except MemoryError:
                raise
            except (Exception, SystemExit):
                self._outside.import_failed = True
            self._outside.update(bound)

    def run(self, step: Statement) -> object:
        self._outside.taken.update((name, self._renamed.get(name, name)) for name in step.names)
        with self._importable():
            value = eval(_compiled(step.source, step.is_expression), self._variables)
        if value is not None:
            self._outside["_"] = value  # As at Python's prompt, and in a doctest.
        return value
