"""Run one `Test` step, and say how it ended."""

import contextlib
import copy
import functools
import importlib
import itertools
import os
import posixpath
import random
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from types import ModuleType
from typing import Any

from grader.common.notes import Note
from grader.common.text import shorten
from grader.protocol import values
from grader.protocol.kinds import Running
from grader.protocol.request import Request
from grader.protocol.steps import SKIPPED, Test
from grader.worker.pytest_host import (
    always_equal,
    commands,
    companions,
    engine,
    event_loop,
    plugins,
    rewriting,
    stand_ins,
)
from grader.worker.pytest_host.buffering import Buffered
from grader.worker.pytest_host.course_packages import CoursePackages
from grader.worker.pytest_host.student_module import StudentModule
from grader.worker.pytest_host.teacher_modules import TeacherModules, refuse_to_run
from grader.worker.pytest_host.watching import FailedCheck, Watch, watch_unittest
from grader.worker.runtime import exceptions
from grader.worker.runtime.exceptions import TimeUp
from grader.worker.runtime.modules import Modules, forget
from grader.worker.runtime.working_folder import WorkingFolder
from grader.worker.source.sources import Sources

Fields = dict[str, Any]
_PYTEST_FRAMES = 80
_LONGEST_TEXT = 400
_LONGEST_SUMMARY = 200
# Tests replace things in these by plain assignment, and do not always put them back.
_OFTEN_CHANGED = ("builtins", "math", "os", "random", "time")
_SAMPLE = """
import unittest, pytest
@pytest.mark.parametrize("x", [1])
def test_a(x, capsys, monkeypatch):
    assert x == pytest.approx(2)
class B(unittest.TestCase):
    def test_b(self):
        with self.subTest():
            self.assertEqual([1], [2])
"""


class _Framework:
    """pytest and unittest as they were before any student's code ran."""

    def __init__(self) -> None:
        self.engine = engine.Engine()
        watch_unittest()
        importlib.import_module("runpy")
        names = ("pytest", "_pytest", "unittest", "unittest.mock")
        self.modules: dict[str, Any] = {name: sys.modules[name] for name in names}
        self.pytest, self.unittest = self.modules["pytest"], self.modules["unittest"]
        self.patch = self.modules["unittest.mock"].patch
        owners = self.pytest, self.unittest.TestCase
        self._attributes = [(owner, dict(vars(owner))) for owner in owners]

    def restore(self) -> None:
        for owner, attributes in self._attributes:
            for name, value in attributes.items():
                if vars(owner).get(name) is not value:
                    setattr(owner, name, value)


_framework = functools.cache(_Framework)


def warm_up() -> None:
    """Start pytest and run a sample, so that no student pays for what it does the first time."""
    if "pytest" in sys.modules:  # A guest is built with this done, though without any plugins.
        if plugins.entry_points():
            _framework.cache_clear()
            _framework()
        return
    _framework()
    modules = Modules(Request("a.py"), Sources({"a.py": b""}), "a.py", WorkingFolder(os.sep))
    limit = sys.getrecursionlimit()
    for test in ("", "test_a[1]", "B::test_b"):
        TestRun(modules, Test("b.py", test, _SAMPLE), lambda error: {}).run(ModuleType("a"))
    sys.setrecursionlimit(limit)


def lay_test(modules: Modules, test: Test) -> None:
    """Lay a test file, and the graded file under the exercise's name wherever the test may look.

    That is beside the test, in the folders above it, and in any that its text names.
    """
    folder, text = modules.folder, modules.sources.texts[modules.entry]
    if not test.names:  # The test runs the file itself, and must not find what our own run left.
        folder.restore()
    file_name, homes = modules.request.file_name, PurePosixPath(test.file).parents
    in_folder = rf"""["']([\w/-]+)(?:/|["']\s*[/,]\s*["']){re.escape(file_name)}["']"""
    named = re.findall(in_folder, test.source)
    laid = {posixpath.normpath(f"{home}/{file_name}"): text for home in (*homes, *named)}
    for name, content in (laid | {test.file: test.source}).items():
        if folder.holds(path := folder.from_home(name)) and path != folder.path(modules.entry):
            with contextlib.suppress(OSError):  # The student has a folder of that name.
                folder.write(name, content.encode(errors="replace"))


@dataclass
class TestRun:
    """One run of one test."""

    modules: Modules
    test: Test
    failure: Callable[[BaseException], Fields]

    def run(self, module: ModuleType) -> Fields:
        self._framework, self._uses = _framework(), stand_ins.Uses()
        self._made: set[str] = set()
        """The names of the modules that are for this test alone."""
        self._teachers = TeacherModules(self.modules, self._uses, self.test, self._made)
        self._watch = self._teachers.watch
        with contextlib.ExitStack() as self._stack:
            try:
                self._prepare()
                self._prepare_imports(module)
                return self._run()
            except (TimeUp, MemoryError):
                raise
            except BaseException as error:
                seen = self._ended(error)
                return seen if self.test.id else self._at_teachers_line(seen, error)

    def _prepare(self) -> None:
        """Fit the standard library to a test, and see that what the test changes is put back."""
        import tempfile

        stack, framework = self._stack, self._framework
        framework.restore()
        stack.callback(_restore_modules, dict(sys.modules), self._made)
        sys.setrecursionlimit(sys.getrecursionlimit() + _PYTEST_FRAMES)
        for name in _OFTEN_CHANGED:
            if name in sys.modules:
                stack.callback(vars(sys.modules[name]).update, dict(vars(sys.modules[name])))
        stack.enter_context(framework.patch.dict(os.environ))
        self._streams = Buffered(sys.stdout), Buffered(sys.stderr)
        self._replace(sys, "stdout", self._streams[0])
        self._replace(sys, "stderr", self._streams[1])
        for name in ("argv", "path", "exit"):
            self._replace(sys, name, copy.copy(getattr(sys, name)))
        # Counted names, because random ones would make a student's page differ from run to run.
        names = map(str, itertools.count(1))
        self._replace(tempfile, "_get_candidate_names", lambda: names)
        self._replace(framework.pytest, "main", refuse_to_run)
        self._replace(framework.unittest, "main", refuse_to_run)
        self._replace(Watch, "current", self._watch)

    def _prepare_imports(self, module: ModuleType) -> None:
        """Let the test import its tools, the teacher's modules, and the student's."""
        test, modules, made = self.test, self.modules, self._made
        module_name = modules.request.module_name
        sys.modules.update(self._framework.modules)  # A student's pytest.py must not take over.
        for name, companion in companions.modules(test.decorators, self._handed_in()).items():
            top = name.partition(".")[0]
            if not any(each.startswith((f"{top}.py", f"{top}/")) for each in modules.given):
                sys.modules[name] = companion
                made.add(name)
        self._student = StudentModule(module, modules, self._uses, made, bool(test.names))
        self._student.install(self._replace)
        folders = CoursePackages(module_name, self._teachers.texts, made)
        sys.meta_path[:] = [self._student, self._teachers, *sys.meta_path, folders]
        for finder in (self._student, self._teachers, folders):
            self._stack.callback(sys.meta_path.remove, finder)
        commands.install(self._replace, modules)
        event_loop.install(self._replace)
        self._stack.callback(self._framework.patch.stopall)

    def _handed_in(self) -> set[str] | None:
        """The student's files, from the graded file's folder and from each folder above it.

        The graded file counts as having the exercise's name too, as it does for an import.
        """
        if (names := self.modules.request.handed_in) is None:
            return None
        homes = PurePosixPath(self.modules.entry).parents
        own_names = [str(home / self.modules.request.file_name) for home in homes]
        return {name.removeprefix(f"{home}/") for home in homes for name in (*names, *own_names)}

    def _replace(self, owner: Any, name: str, value: object) -> None:
        self._stack.callback(setattr, owner, name, getattr(owner, name))
        setattr(owner, name, value)

    def _run(self) -> Fields:
        test, source, decorators = self.test.id, self.test.source, self.test.decorators
        pytest, runner = self._framework.engine, self._framework.unittest.TextTestRunner
        random.seed(0)  # The file must draw the same parameters for every student.
        with self._framework.patch.object(runner, "run", refuse_to_run):
            conftests = self._teachers.conftests()
            self._stack.enter_context(pytest.session(conftests, self.modules.folder.top))
            module = self._teachers.load(self.test.file, source)
        lost = vars(module).get(test.partition("[")[0].partition("::")[0])
        self._teachers.collected()
        self._student.collected()
        items = pytest.collect(module, test, self._is_students)
        if not test:
            listing = [_listed(*each, decorators) for each in items.items()]
            return {"value": values.encode(listing)}
        self._uses.collecting = False
        stand_ins.use_any([lost])
        if test not in items:  # Its id is made from a value that the student's code gave.
            for name, fault in self.modules.unusable.items():
                if name in source:
                    self._uses.fail(fault)
            raise LookupError(f"with this submission's values, there is no test {test}")
        callspec = getattr(items[test], "callspec", None)
        stand_ins.use_any(always_equal.parts(callspec.params if callspec else None))
        function = companions.function_of(items[test]) if decorators else None
        errors = pytest.run(items[test], functools.partial(self._around_call, items[test]))
        score, weight = companions.score(function), companions.weight(function)
        if score is not None and score < weight:
            errors.append(AssertionError(f"it scored {score:g} of {weight:g}"))
        if errors or self._uses.first is not None or self._watch.liar:
            errors.sort(key=self._is_skip)
            error = errors[0] if errors else AssertionError()
            given = {"parameters": self._watch.parameters, "fixtures": self._watch.fixtures}
            seen = self._ended(error)
            if seen and score is not None and not self._watch.liar:
                seen["score"] = repr(score)
            return seen and seen | given | {"subtest": vars(error).get("_subtest", "")}
        return {"value": values.encode(True)}

    def _around_call(self, item: object) -> contextlib.AbstractContextManager[object]:
        """Begin the test itself, which does not see what its class's set-up printed."""
        for stream in self._streams:
            stream.forget()
        return self._watch.following(item)

    def _is_students(self, value: object) -> bool:
        """Whether the student defined this function or class.

        `from bank import *` may bring in the submission's own tests.
        """
        if type(value) is stand_ins.StandIn or not callable(value):
            return False
        home = getattr(value, "__module__", None)
        return any(m.__name__ == home and "__submission__" in vars(m) for m in self.modules.loaded)

    def _is_skip(self, error: BaseException) -> bool:
        pytest, unittest = self._framework.pytest, self._framework.unittest
        return isinstance(error, pytest.skip.Exception | unittest.SkipTest)

    def _ended(self, error: BaseException) -> Fields:
        why = error.args[0] if isinstance(error, stand_ins.Absent) else self._uses.first
        if isinstance(why, Note):
            return exceptions.unusable(why)
        if isinstance(why, BaseException):
            error = why
        elif self._watch.liar:
            liar = Note(Running.EQUAL_TO_ANYTHING, (self._watch.liar,), *self._watch.liar_place)
            return {"error": liar, "error_types": ["AssertionError"]}
        pytest = self._framework.pytest
        if isinstance(error, pytest.FixtureLookupError):
            error = LookupError(f"there is no fixture named {error.argname}")
        text = shorten(exceptions.comparable_text(error), _LONGEST_TEXT)
        if exceptions.places_in(self.modules.sources.texts, error):
            return self.failure(error)
        if self._is_skip(error):
            skip = Note(Running.TEST_SKIPPED, (text,))
            return {"error": skip, "error_types": [SKIPPED], "error_text": text}
        if not isinstance(error, AssertionError | pytest.fail.Exception):
            return self.failure(error)
        check = vars(error).get("_watched") or FailedCheck(text, self._watch.place)
        texts = self._teachers.texts
        ours = [(texts[file], line) for file, line in exceptions.places_in(texts, error)]
        statement = rewriting.statement_at(*ours[-1]) if ours else ""
        side = rewriting.students_side(*ours[-1], check.returned_by) if ours else ""
        message = shorten(exceptions.without_addresses(check.message), _LONGEST_TEXT)
        details = shorten(statement, _LONGEST_TEXT), check.left, check.right, message, side
        return {
            "error": Note(Running.ASSERTION, details, *check.place),
            "error_types": ["AssertionError"],
            "error_text": message,
        }

    def _at_teachers_line(self, seen: Fields, error: BaseException) -> Fields:
        """Place an error at the last line of the teacher's that ran.

        Where the tests cannot be listed, the teacher needs the line of their own file.
        """
        ours = exceptions.places_in(self._teachers.texts, error)
        if isinstance(error, SyntaxError) and error.filename in self._teachers.texts:
            ours.append((error.filename, error.lineno or 0))
        if not ours or not seen or seen["error"].file:
            return seen
        file, line = ours[-1]
        return seen | {"error": replace(seen["error"], file=file.partition("/")[2], line=line)}


def _restore_modules(before: dict[str, ModuleType], made: set[str]) -> None:
    """Take out the modules that were made for a test, and any that it faked with a `Mock()`."""
    for name in sys.modules.keys() - before.keys():
        if name in made:
            forget(name)  # Or its package would give the next test this one's copy.
        elif not issubclass(type(sys.modules.get(name)), ModuleType):
            sys.modules.pop(name, None)
    sys.modules.update(before)


def _listed(test: str, item: object, decorators: bool) -> list[object]:
    line, summary = engine.summary(item)
    marks = companions.decorators(companions.function_of(item)) if decorators else []
    return [test, line, shorten(summary, _LONGEST_SUMMARY), *marks]
