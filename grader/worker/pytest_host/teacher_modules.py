"""Run the top level of a teacher's test file, its conftest.py and the helpers that assert."""

import linecache
import posixpath
import sys
from importlib.machinery import ModuleSpec
from importlib.util import decode_source
from types import ModuleType
from typing import NoReturn

from grader.protocol.steps import Test
from grader.worker.pytest_host import course_packages, rewriting
from grader.worker.pytest_host.stand_ins import Absent, Builtins, StandIn, Uses
from grader.worker.pytest_host.watching import Watch
from grader.worker.runtime.exceptions import TimeUp
from grader.worker.runtime.modules import Modules


class RunsItself(BaseException):
    """The file started its own tests, as `unittest.main()` does."""


def refuse_to_run(*_: object, **__: object) -> NoReturn:
    raise RunsItself


class TeacherModules:
    """A finder and loader. Except in a listing, a statement that fails costs only its names."""

    def __init__(self, modules: Modules, uses: Uses, test: Test, made: set[str]) -> None:
        self._given, self._working_folder = modules.given, modules.folder
        self._uses, self._strict, self._made = uses, not test.id, made
        self._folder = posixpath.dirname(test.file)
        """The test file's. Its modules come before any of the student's with the same name."""
        self.texts: dict[str, str] = {}
        self.watch = Watch(modules.sources.texts, self.texts)
        self._modules: list[ModuleType] = []

    def conftests(self) -> list[ModuleType]:
        """Load the conftest.py files above the test file, or every one if it has none."""
        files = [name for name in self._given if name.split("/")[-1] == "conftest.py"]
        above = [n for n in files if f"{self._folder}/".startswith(n.removesuffix("conftest.py"))]
        return [self.load(file, self._text(file)) for file in sorted(above or files, key=len)]

    def _text(self, file: str) -> str:
        return decode_source(self._given[file])

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        file = name.replace(".", "/") + ".py"
        neighbour = posixpath.join(self._folder, file)
        if self._folder and neighbour in self._given:
            file = neighbour
        elif file not in self._given or "assert" not in self._text(file):
            return None
        self._made.add(name)
        return ModuleSpec(name, self, origin=file)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        file = vars(module)["__spec__"].origin
        self._execute(module, file, self._text(file))

    def load(self, file: str, source: str) -> ModuleType:
        module = ModuleType(posixpath.basename(file).removesuffix(".py"))
        if module.__name__ not in sys.stdlib_module_names:
            sys.modules[module.__name__] = module
            self._made.add(module.__name__)
        self._execute(module, file, source.removeprefix("\ufeff"))
        return module

    def _execute(self, module: ModuleType, file: str, source: str) -> None:
        label = f"<tests>/{file}"  # The student may have handed in a file of the same name.
        self.texts[label] = source
        self._modules.append(module)
        linecache.cache[label] = (len(source), None, source.splitlines(keepends=True), label)
        namespace = vars(module)
        namespace.update(__file__=self._working_folder.from_home(file), __builtins__=Builtins())
        namespace["__builtins__"]["__import__"] = course_packages.import_by_name
        namespace[rewriting.WATCH] = self.watch
        has_run_itself = False
        for code, is_assertion in rewriting.compiled(label, source):
            try:
                exec(code, namespace)
            except (TimeUp, MemoryError):
                raise
            except RunsItself:
                has_run_itself = True  # What follows may look at a result that was never made.
            except BaseException as error:
                is_absent = isinstance(error, Absent)
                if not has_run_itself and (self._strict or (is_assertion and not is_absent)):
                    raise
                why = error.args[0] if is_absent else error
                for name in rewriting.bound_by(code):
                    namespace.setdefault(name, StandIn(name, why, self._uses))

    def collected(self) -> None:
        for module in self._modules:
            vars(module)["__builtins__"].take_stand_ins(vars(module))
