"""Load a submission's modules from memory, a statement at a time, as often as needed."""

import ast
import contextlib
import linecache
import posixpath
import sys
import time
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType

from grader.execution.worker import exceptions, jupyter
from grader.execution.worker.beside import Beside
from grader.execution.worker.optional import resource
from grader.execution.worker.sources import Place, Sources, Statement, base_name
from grader.notes import Note

_PACKAGE = "_submission"
# Python finds these before it looks in the script's folder, and so do we.
_BUILT_IN = {*sys.builtin_module_names, "__main__", "abc", "codecs", "encodings", "io", "os"}


def _waits() -> int | None:
    """How often this process has blocked, where the platform says."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_nvcsw if resource else None


class Modules:
    """A finder and loader for one submission."""

    def __init__(self, sources: Sources, entry: str, skipped: set[Place], beside: Beside) -> None:
        self.sources = sources
        self.entry = entry
        self._skipped = skipped
        self._elsewhere = sources.elsewhere
        self.beside = beside
        self._home = home = posixpath.dirname(entry)
        self._given = beside.copies | {posixpath.join(home, name): name for name in beside.modules}
        """The teacher's modules, by where they seem to be among the student's files."""
        self._files = {*sources.texts, *self._given}
        self._folders = {""}
        for name, text in sources.texts.items():
            linecache.cache[name] = (len(text), None, [f"{x}\n" for x in text.split("\n")], name)
        for name in self._files:
            while name := posixpath.dirname(name):
                self._folders.add(name)
        # The entry's folder first, then the nearest: people reach helpers by changing sys.path.
        self._search = sorted(
            self._folders, key=lambda f: (f != home, not home.startswith(f), -len(f), f)
        )
        stem = base_name(entry).rpartition(".")[0]
        taken = stem in sys.stdlib_module_names or stem in sys.modules or not stem.isidentifier()
        self._name = "submission" if taken else stem
        near = (name for name in self._files if posixpath.dirname(name) == home and name != entry)
        self._shadowing = {base_name(name).removesuffix(".py") for name in near} - _BUILT_IN
        self._package = ".".join([_PACKAGE, *entry.split("/")[:-1]])
        self._title = ""
        self._announce: Callable[[Place], None] | None = None
        self._running: Place | None = None
        self._names: list[str] = []
        self.loaded: list[ModuleType] = []
        self.failed: dict[Statement, Note] = {}
        self.cpu_seconds = self.wall_seconds = 0.0
        """What the first load cost apart from imports, which are paid for only once."""

    def call_entry(self, name: str) -> None:
        """Make this the entry's `__name__`, unless another module has it."""
        if name.isidentifier() and name not in {*sys.stdlib_module_names, *sys.modules}:
            is_taken = any(base_name(file) == f"{name}.py" for file in self._files)
            self._title = "" if is_taken else name

    def install(self) -> None:
        for name in self._shadowing:
            sys.modules.pop(name, None)
        sys.meta_path.insert(0, self)
        if self.sources.notebooks:
            jupyter.install()

    def load(self, announce: Callable[[Place], None] | None = None) -> ModuleType:
        """Run the entry file afresh. With `announce`, report each statement and note exceptions."""
        for name in self._names:
            sys.modules.pop(name, None)
        self._names, self.loaded, self._announce = [], [], announce
        self.beside.come_back()
        if announce:
            self.cpu_seconds = self.wall_seconds = 0
        module = sys.modules[self._name] = ModuleType(self._title or self._name)
        sys.modules[module.__name__] = module
        module.__package__ = self._package
        try:
            self._execute(module, self.entry)
            for file in dict.fromkeys(self._elsewhere.values()):
                self._take_names(module, file)
        finally:
            self._announce = None
        return module

    def _take_names(self, entry: ModuleType, file: str) -> None:
        """Give the entry the names that are graded from another file."""
        part = next(
            (each for each in self.loaded if vars(each).get("__submission__") == file), None
        )
        if part is None:
            name = f"submission_{len(self.loaded)}"
            part = sys.modules[name] = ModuleType(name)
            part.__package__ = ".".join([_PACKAGE, *file.split("/")[:-1]])
            with contextlib.suppress(SyntaxError, ValueError):  # Its names get the error.
                self._execute(part, file)
        for name in (name for name, home in self._elsewhere.items() if home == file):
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

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        if name == _PACKAGE:
            return self._spec(name, "", "")
        last = name.rpartition(".")[2]
        if path is not None:
            folders = [
                folder[len(_PACKAGE) + 1 :] for folder in path if folder.startswith(_PACKAGE)
            ]
        elif name in sys.stdlib_module_names and name not in self._shadowing:
            return None
        else:
            folders = self._search
        stems = [posixpath.join(folder, last) for folder in folders]
        for stem in stems:
            if f"{stem}/__init__.py" in self._files:
                return self._spec(name, f"{stem}/__init__.py", stem)
            if f"{stem}.py" in self._files and (path or f"{stem}.py" != self.entry):
                return self._spec(name, f"{stem}.py", None)
        return next((self._spec(name, "", stem) for stem in stems if stem in self._folders), None)

    def _spec(self, name: str, file: str, folder: str | None) -> ModuleSpec:
        spec = ModuleSpec(name, self, origin=file)  # type: ignore[arg-type]
        if folder is not None:
            spec.submodule_search_locations = [f"{_PACKAGE}/{folder}"]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        importer = self._running
        self._execute(module, module.__spec__.origin or "" if module.__spec__ else "")
        if self._announce and importer:
            self._running = importer
            self._announce(importer)

    def _execute(self, module: ModuleType, file: str) -> None:
        self._names.append(module.__name__)
        if not file:
            return
        self.loaded.append(module)
        namespace = vars(module)
        if file in self._given and file != self.entry:
            self._execute_given(self._given[file], namespace)
            return
        namespace.update(__file__=self.beside.apparent_path(file, self._home), __submission__=file)
        execute = jupyter.execute if file in self.sources.notebooks else exec  # Only cells await.
        for statement in self.sources.statements(file):
            place = statement.place
            if self._skipped and place in self._skipped:
                continue
            if self._announce:
                self._running = place
                self._announce(place)
                self._execute_first_time(statement, namespace)
                continue
            try:  # noqa: SIM105 - this runs for every statement of every case.
                execute(statement.code, namespace)
            except (Exception, SystemExit, KeyboardInterrupt):
                pass

    def _execute_given(self, name: str, namespace: dict[str, object]) -> None:
        """A teacher's module runs as any import does: none of its statements is skipped."""
        namespace["__file__"] = self.beside.path(name)
        for statement in self.beside.statements(name):
            started = time.process_time()
            exec(statement.code, namespace)
            if self._announce and not isinstance(statement.node, ast.Import | ast.ImportFrom):
                self.cpu_seconds += time.process_time() - started

    def _execute_first_time(self, statement: Statement, namespace: dict[str, object]) -> None:
        cpu, wall, waits = time.process_time(), time.monotonic(), _waits()
        try:
            jupyter.execute(statement.code, namespace)
        except MemoryError:
            raise
        except (Exception, SystemExit, KeyboardInterrupt) as error:
            self.failed.setdefault(statement, exceptions.describe(error, self.sources))
        if not isinstance(statement.node, ast.Import | ast.ImportFrom):
            self.cpu_seconds += time.process_time() - cpu
            if waits is None or _waits() != waits:  # Not when it only queued for a core.
                self.wall_seconds += time.monotonic() - wall
