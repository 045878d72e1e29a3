"""Give a test file the student's module, under the exercise's name, however it asks for it."""

import builtins
import os
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import CodeType, ModuleType
from typing import Any

from grader.worker.pytest_host.stand_ins import StandIn, Uses
from grader.worker.runtime.graded_names import add_aliases
from grader.worker.runtime.modules import PACKAGE, Modules

Replace = Callable[[Any, str, object], None]
"""Sets an attribute until the test is over."""
_RUNNER = "_submission_runner"
# `runpy` wants one code object, but the statements may be a notebook's, or edited ones.
_RUN_AGAIN = compile(f"__import__('{_RUNNER}').run(globals())", "<submission>", "exec")


def _streams() -> tuple[object, ...]:
    return builtins.input, sys.stdin, builtins.print, sys.stdout


class StudentModule:
    """A finder and loader. The first import gets the case's module, and later ones run the file."""

    def __init__(
        self, module: ModuleType, modules: Modules, uses: Uses, made: set[str], is_unused: bool
    ) -> None:
        """Unless the module `is_unused`, even the first import runs the file."""
        self._name, self._module, self._modules = modules.request.module_name, module, modules
        self._unusable, self._uses, self._made = modules.unusable, uses, made
        self._streams, self._is_unused = _streams(), is_unused

    def install(self, replace: Replace) -> None:
        """Get ready for the test to ask for the module by its name or by its path."""
        runner = sys.modules[_RUNNER] = ModuleType(_RUNNER)
        vars(runner)["run"] = self._run
        sys.modules.pop(self._name, None)
        self._made |= {_RUNNER, self._name}
        namespace = vars(self._module)
        self._complete(namespace)
        namespace.update({n: StandIn(n, why, self._uses) for n, why in self._unusable.items()})
        self._run_by_path(replace)

    def collected(self) -> None:
        """End the collection of tests.

        From here on, even asking the module for a missing name is a use of it.
        """
        for name in self._unusable:
            vars(self._module).pop(name, None)

    def _complete(self, namespace: dict[str, Any]) -> None:
        add_aliases(namespace, self._modules.request.renamed)
        for name in self._modules.sources.elsewhere.keys() & vars(self._module).keys():
            namespace[name] = vars(self._module)[name]
        if self._unusable:
            for name in self._unusable:
                namespace.pop(name, None)
            namespace["__getattr__"] = self._missing

    def _missing(self, name: str) -> object:
        if name not in self._unusable:
            raise AttributeError(f"module {self._name!r} has no attribute {name!r}")
        if not self._uses.collecting:
            self._uses.fail(self._unusable[name])
        return StandIn(name, self._unusable[name], self._uses)

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        # A file in a folder may be imported as `src.bank`.
        if name.rpartition(".")[2] != self._name or (path and name.startswith(PACKAGE)):
            return None
        if path and name.partition(".")[0] in sys.stdlib_module_names:
            return None
        self._made.add(name)
        return ModuleSpec(name, self, origin=self._modules.entry)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        # A test that has replaced the streams wants to see the top level run.
        self._is_unused &= _streams() == self._streams
        return self._module if self._is_unused else None

    def exec_module(self, module: ModuleType) -> None:
        if self._is_unused and module is self._module:
            self._is_unused = False
        else:
            self._run(vars(module))

    def get_code(self, name: str) -> CodeType:
        return _RUN_AGAIN

    def get_source(self, name: str) -> str:
        return self._modules.sources.texts[self._modules.entry]

    def _run(self, namespace: dict[str, Any]) -> None:
        """Run the student's file in a namespace.

        As a program, an exception ends the run. As a module, it costs only its statement.
        """
        is_program = namespace.get("__name__") == "__main__"
        has_input = _streams()[:2] != self._streams[:2]
        namespace["__package__"] = self._module.__package__
        skipped = None if is_program or has_input else set(self._modules.request.skipped)
        self._modules.run(self._modules.entry, namespace, skipped)
        if not is_program:
            self._complete(namespace)

    def _run_by_path(self, replace: Replace) -> None:
        """Run the submission's own statements for a test that loads its file by the path."""
        import runpy

        names = {f"{self._name}.py", os.path.basename(self._modules.entry)}
        exec_module, from_file = SourceFileLoader.exec_module, vars(runpy)["_get_code_from_file"]

        def code_for_runpy(*given: str) -> object:
            if os.path.basename(given[-1]) not in names:
                return from_file(*given)
            return (_RUN_AGAIN, given[-1]) if len(given) == 2 else _RUN_AGAIN  # It has varied.

        def run_module(loader: SourceFileLoader, module: ModuleType) -> None:
            if os.path.basename(loader.path) in names:
                self._run(vars(module))
            else:
                exec_module(loader, module)

        replace(runpy, "_get_code_from_file", code_for_runpy)
        replace(SourceFileLoader, "exec_module", run_module)
