"""Give a test file the student's module, under the exercise's name, however it asks for it."""

import builtins
import contextlib
import io
import os
import stat
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import CodeType, ModuleType
from typing import Any

from grader.execution.worker import jupyter
from grader.execution.worker.modules import Modules
from grader.execution.worker.names import add_aliases
from grader.execution.worker.testing.missing import StandIn, Uses
from grader.notes import Note

Replace = Callable[[Any, str, object], None]
"""Sets an attribute until the test is over."""
_RUNNER = "_submission_runner"
# `runpy` wants one code object, but the statements may be a notebook's, or edited ones.
_RUN_AGAIN = compile(f"__import__('{_RUNNER}').run(globals())", "<submission>", "exec")


def _streams() -> tuple[object, ...]:
    return builtins.input, sys.stdin, builtins.print, sys.stdout


class Student:
    """A finder and loader. The first import gets the case's module, and later ones run the file."""

    def __init__(
        self,
        job: dict[str, Any],
        name: str,
        module: ModuleType,
        modules: Modules,
        unusable: dict[str, Note],
        uses: Uses,
    ) -> None:
        self._name, self._module, self._modules = name, module, modules
        self._unusable, self._uses = unusable, uses
        self._renamed: dict[str, str] = job["renamed"]
        self._stuck = {tuple(place) for place in job["skipped"]}
        self._streams = _streams()
        self._is_unused = True

    def install(self, stack: contextlib.ExitStack, put_module: Callable[[str, Any], None]) -> None:
        runner = ModuleType(_RUNNER)
        vars(runner)["run"] = self._run
        put_module(_RUNNER, runner)
        put_module(self._name, None)
        sys.meta_path.insert(0, self)
        stack.callback(sys.meta_path.remove, self)
        namespace = vars(self._module)
        self._complete(namespace)
        namespace.update({n: StandIn(n, why, self._uses) for n, why in self._unusable.items()})

    def collected(self) -> None:
        """From here on, even asking the module for a missing name is a use of it."""
        for name in self._unusable:
            vars(self._module).pop(name, None)

    def _complete(self, namespace: dict[str, Any]) -> None:
        add_aliases(namespace, self._renamed)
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
        if name.rpartition(".")[2] != self._name or (path and name.startswith("_submission")):
            return None
        if path and name.partition(".")[0] in sys.stdlib_module_names:
            return None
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
        """As a program, an exception ends the run. As a module, it costs only its statement."""
        entry, is_program = self._modules.entry, namespace.get("__name__") == "__main__"
        has_input = _streams()[:2] != self._streams[:2]
        for name in ("__file__", "__package__", "__submission__"):
            namespace[name] = vars(self._module).get(name)
        for statement in self._modules.sources.statements(entry):
            if statement.place in self._stuck and not (is_program or has_input):
                continue
            try:
                jupyter.execute(statement.code, namespace)
            except (Exception, SystemExit) as error:
                if is_program or has_input or isinstance(error, MemoryError):
                    raise
        if not is_program:
            self._complete(namespace)

    def appear_as_file(self, replace: Replace) -> None:
        """For tests that look for the file, read it, or run it by its path."""
        import runpy

        paths = {f"{self._name}.py", os.path.basename(self._modules.entry)}
        data = self.get_source("").encode(errors="replace")
        real_open, real_stat, get_code = builtins.open, os.stat, SourceFileLoader.get_code
        from_file = vars(runpy)["_get_code_from_file"]

        def is_ours(path: object) -> bool:
            return isinstance(path, str | os.PathLike) and os.path.basename(path) in paths

        def open(file: Any, mode: str = "r", *more: Any, **options: Any) -> Any:
            if not is_ours(file) or mode.strip("rtb"):
                return real_open(file, mode, *more, **options)
            return io.BytesIO(data) if "b" in mode else io.StringIO(data.decode())

        def status(path: Any, **options: Any) -> os.stat_result:
            if not is_ours(path):
                return real_stat(path, **options)
            times = dict.fromkeys(("st_atime", "st_mtime", "st_ctime"), 0.0)
            return os.stat_result((stat.S_IFREG | 0o444, 0, 0, 1, 0, 0, len(data), 0, 0, 0), times)

        def code_for_runpy(*given: str) -> object:
            if not is_ours(given[-1]):
                return from_file(*given)
            return (_RUN_AGAIN, given[-1]) if len(given) == 2 else _RUN_AGAIN  # It has varied.

        def code_for_loader(loader: SourceFileLoader, name: str) -> object:
            return _RUN_AGAIN if is_ours(loader.path) else get_code(loader, name)

        replace(builtins, "open", open)
        replace(io, "open", open)
        replace(os, "stat", status)
        replace(runpy, "_get_code_from_file", code_for_runpy)
        replace(SourceFileLoader, "get_code", code_for_loader)
