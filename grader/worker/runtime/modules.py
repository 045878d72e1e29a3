"""Run a submission's files a statement at a time, as often as needed.

Python's own import system finds each file in the working folder. Only the running is ours, so that
a statement can be left out, a notebook can be imported, and an edit can be tried.
"""

import ast
import contextlib
import linecache
import os
import posixpath
import sys
import time
from collections.abc import Callable, Collection, Iterator
from importlib.machinery import SourceFileLoader
from types import ModuleType
from typing import Any

from grader.common.notes import Note
from grader.protocol.request import Place, Request
from grader.worker.runtime import exceptions, jupyter
from grader.worker.runtime.libraries import resource
from grader.worker.runtime.working_folder import WorkingFolder
from grader.worker.source.sources import CompiledStatement, Sources, base_name

PACKAGE = "_submission"
"""The working folder as a package, so that the graded file may use relative imports."""
# Python has these before it looks in the script's folder.
_BUILT_IN = {*sys.builtin_module_names, "__main__", "abc", "codecs", "encodings", "io", "os"}
_FORGIVEN = (Exception, SystemExit, KeyboardInterrupt)
Namespace = dict[str, Any]


def _waits() -> int | None:
    """How often this process has blocked, where the platform says."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_nvcsw if resource else None


def _search_path(folder: WorkingFolder, files: Collection[str], stem: str) -> list[str]:
    """`sys.path` as Python makes it, and then the other folders of code, as an editor adds them."""
    others = {""}
    for name in files:
        while name := posixpath.dirname(name):
            others.add(name)
    home = folder.home
    nearest = sorted(
        others - {home}, key=lambda each: (not home.startswith(each), -len(each), each)
    )
    path = [*sys.path, *map(folder.path, nearest)]
    # A file that is called calendar.py, say, means the standard module when it imports that name.
    path.insert(len(sys.path) if stem in sys.stdlib_module_names else 0, folder.path(home))
    return path


def is_free(name: str) -> bool:
    """Whether a module can take this name without hiding another."""
    return name.isidentifier() and name not in sys.stdlib_module_names and name not in sys.modules


def forget(name: str) -> None:
    """Take a module out of `sys.modules`, with the packages that keep it as an attribute."""
    while name:
        sys.modules.pop(name, None)
        name = name.rpartition(".")[0]


class Modules:
    """The modules of one submission, and the teacher's that lie among them."""

    def __init__(
        self, request: Request, sources: Sources, entry: str, folder: WorkingFolder
    ) -> None:
        self.request, self.sources, self.entry, self.folder = request, sources, entry, folder
        self._skipped = set(request.skipped)
        self.given = {name: data for name, data in folder.given.items() if name.endswith(".py")}
        # Kept apart from the student's sources, so that no line here is blamed on them.
        self._given_sources = Sources(self.given)
        beside = {posixpath.join(folder.home, name): name for name in self.given}
        places = {name: name for name in self.given} | beside | dict(request.copies)
        self._given_at = {folder.path(place): name for place, name in places.items()}
        self._file_at = {folder.path(name): name for name in sources.texts}
        self._path_of = {name: path for path, name in self._file_at.items()}
        stem = base_name(entry).rpartition(".")[0]
        self._files = {*sources.texts, *places}
        self._name = self._title = stem if is_free(stem) else "submission"
        has_namesake = any(base_name(file) == f"{request.module_name}.py" for file in self._files)
        # A test may expect the exercise's name in `__name__`, as that of a logger, say.
        if "pytest" in sys.modules and is_free(request.module_name) and not has_namesake:
            self._title = request.module_name
        self._search_path = _search_path(folder, self._files, stem)
        self._announce: Callable[[Place], None] | None = None
        self._running: Place | None = None
        self._is_program = False
        self._names: list[str] = []
        self.loaded: list[ModuleType] = []
        self.failed: dict[CompiledStatement, Note] = {}
        self.unusable = dict(request.unusable)
        """Why each of the exercise's names that is missing or broken cannot be used."""
        self.cpu_seconds = self.wall_seconds = 0.0
        """What the first load cost apart from imports, which are paid for only once."""

    def install(self) -> None:
        """Take over the running of the submission's files, however they come to be imported."""
        for name, text in self.sources.texts.items():
            linecache.cache[name] = (len(text), None, [f"{x}\n" for x in text.split("\n")], name)
        for file in self._files - {self.entry}:
            name = base_name(file).removesuffix(".py")
            if posixpath.dirname(file) == self.folder.home and name not in _BUILT_IN:
                sys.modules.pop(name, None)  # The worker has imported it, but Python had not.
        plain = SourceFileLoader.exec_module

        def exec_module(loader: SourceFileLoader, module: ModuleType) -> None:
            path = os.path.abspath(loader.path)
            if path in self._file_at:
                self._import(module, self._file_at[path])
            elif path in self._given_at:
                self._import_given(module, self._given_at[path])
            else:
                plain(loader, module)

        setattr(SourceFileLoader, "exec_module", exec_module)  # noqa: B010 - mypy forbids `=`.
        if self.sources.notebooks:
            jupyter.install()

    def _start(self, name: str) -> ModuleType:
        """A new module for the entry, in an import system that knows no other of its files."""
        for loaded in self._names:
            forget(loaded)
        self._names, self.loaded = [], []
        sys.path[:] = self._search_path
        if self.folder.touched:
            sys.path_importer_cache.clear()  # Its listings may be an earlier case's.
        package = sys.modules[PACKAGE] = ModuleType(PACKAGE)
        package.__path__ = [self.folder.top]
        module = sys.modules[name] = ModuleType(name)
        module.__package__ = _package_of(self.entry)
        return module

    def load(self, announce: Callable[[Place], None] | None = None) -> ModuleType:
        """Run the entry file afresh. With `announce`, report each statement and note exceptions."""
        module = sys.modules[self._name] = self._start(self._title)
        self._names.append(self._name)
        self._announce = announce
        if announce:
            self.cpu_seconds = self.wall_seconds = 0
        try:
            self._import(module, self.entry)
            for file in dict.fromkeys(self.sources.elsewhere.values()):
                self._take_names(module, file)
        finally:
            self._announce = None
        return module

    @contextlib.contextmanager
    def as_program(self) -> Iterator[Callable[[], None]]:
        """Give a function that runs the entry as `__main__`, where an exception ends the run.

        Any modules that were loaded before are out of sight meanwhile.
        """
        before = self._names, self.loaded, list(sys.path)
        tops = {name.partition(".")[0] for name in ("__main__", PACKAGE, *self._names)}
        hidden = {name: x for name, x in sys.modules.items() if name.partition(".")[0] in tops}
        self._is_program = True
        try:
            yield lambda: self._import(self._start("__main__"), self.entry)
        finally:
            self._is_program = False
            for name in self._names:
                forget(name)
            sys.modules.update(hidden)
            self._names, self.loaded, sys.path[:] = before

    def by_file(self) -> dict[str, ModuleType]:
        """The first module that was loaded from each of the student's files."""
        own = (each for each in reversed(self.loaded) if "__submission__" in vars(each))
        return {vars(each)["__submission__"]: each for each in own}

    def _take_names(self, entry: ModuleType, file: str) -> None:
        """Give the entry the names that are graded from another file."""
        if not (part := self.by_file().get(file)):
            name = f"submission_{len(self.loaded)}"
            part = sys.modules[name] = ModuleType(name)
            part.__package__ = _package_of(file)
            with contextlib.suppress(SyntaxError, ValueError):  # Its names get the error.
                self._import(part, file)
        for name in (name for name, home in self.sources.elsewhere.items() if home == file):
            vars(entry).pop(name, None)
            if name in vars(part):
                vars(entry)[name] = vars(part)[name]

    def skip(self, place: Place) -> None:
        self._skipped.add(place)

    def skip_failed(self) -> bool:
        """Leave out the statements that failed, but for blocks that may define something first."""
        defining = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
        places = {
            statement.place
            for statement in self.failed
            if not any(isinstance(node, defining) for node in ast.walk(statement.node))
        }
        self._skipped |= places
        return bool(places)

    def _import(self, module: ModuleType, file: str) -> None:
        self._names.append(module.__name__)
        self.loaded.append(module)
        importer = self._running
        self.run(file, vars(module), None if self._is_program else self._skipped)
        if self._announce and importer and file != self.entry:
            self._running = importer
            self._announce(importer)

    def run(self, file: str, namespace: Namespace, skipped: Collection[Place] | None) -> None:
        """Run a file's top level. An exception ends it only if `skipped` is None.

        Otherwise those statements are left out, and any other that fails costs only itself.
        """
        namespace.update(__file__=self._path_of[file], __submission__=file)
        execute = jupyter.execute if file in self.sources.notebooks else exec  # Only cells await.
        for statement in self.sources.statements(file):
            if skipped and statement.place in skipped:
                continue
            if self._announce:
                self._running = statement.place
                self._announce(statement.place)
                self._run_first_time(statement, namespace)
                continue
            try:
                execute(statement.code, namespace)
            except _FORGIVEN as error:
                if skipped is None or isinstance(error, MemoryError):
                    raise

    def _import_given(self, module: ModuleType, name: str) -> None:
        """Run a teacher's module as any import does: none of its statements is skipped."""
        self._names.append(module.__name__)
        self.loaded.append(module)
        for statement in self._given_sources.statements(name):
            started = time.process_time()
            exec(statement.code, vars(module))
            if self._announce and not isinstance(statement.node, ast.Import | ast.ImportFrom):
                self.cpu_seconds += time.process_time() - started

    def _run_first_time(self, statement: CompiledStatement, namespace: Namespace) -> None:
        cpu, wall, waits = time.process_time(), time.monotonic(), _waits()
        try:
            jupyter.execute(statement.code, namespace)
        except MemoryError:
            raise
        except _FORGIVEN as error:
            self.failed.setdefault(statement, exceptions.describe(error, self.sources))
        if not isinstance(statement.node, ast.Import | ast.ImportFrom):
            self.cpu_seconds += time.process_time() - cpu
            if waits is None or _waits() != waits:  # Not when it only queued for a core.
                self.wall_seconds += time.monotonic() - wall


def _package_of(file: str) -> str:
    return ".".join([PACKAGE, *file.split("/")[:-1]])
