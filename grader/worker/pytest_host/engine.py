"""Keep one pytest session ready, and have it collect and run a module that is already loaded."""

import contextlib
import copy
import functools
import importlib
import inspect
import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

from grader.worker.runtime.exceptions import TimeUp

# These need files, descriptors or a terminal, or would collect garbage after each test.
_UNUSED_PLUGINS = """
    cacheprovider doctest faulthandler junitxml pastebin stepwise terminal
    threadexception unraisableexception
"""


class Engine:
    """A pytest session that is used again for each test.

    Its `pytest_` methods are hooks, which pytest calls.
    """

    def __init__(self) -> None:
        self.pytest: Any = importlib.import_module("pytest")
        self.pytest.hookimpl(tryfirst=True)(Engine.pytest_pycollect_makeitem)
        self.pytest.hookimpl(tryfirst=True, wrapper=True)(Engine.pytest_runtest_makereport)
        self.pytest.hookimpl(tryfirst=True, wrapper=True)(Engine.pytest_generate_tests)
        self._config = _configured()
        self._config.pluginmanager.register(self, "grader")
        self._config.pluginmanager.register(_fixtures(self.pytest), "grader_fixtures")
        self._session = self.pytest.Session.from_config(self._config)
        self._config.hook.pytest_sessionstart(session=self._session)
        self._wanted: list[str] = []
        self._parameters = ""
        self._is_foreign: Callable[[object], bool] = bool
        self._errors: list[BaseException] = []

    @contextlib.contextmanager
    def session(self, plugins: list[ModuleType], folder: str) -> Iterator[None]:
        """Register the teacher's plugins for one test.

        Afterwards pytest has forgotten the fixtures and hooks that were added meanwhile.
        """
        manager, fixtures = self._config.pluginmanager, vars(self._session._fixturemanager)
        before = {name: _copied(value) for name, value in fixtures.items()}
        # As `--basetemp` would. pytest's own choice needs a user's name, which the sandbox lacks.
        temporary = vars(self._config._tmp_path_factory)
        temporary.update(_given_basetemp=Path(folder, "pytest-tmp"), _basetemp=None)
        try:
            for number, plugin in enumerate(plugins):
                manager.register(plugin, f"teacher_{number}")
            yield
        finally:
            with contextlib.suppress(Exception):  # Only a test that was cut short leaves any.
                self._session._setupstate.teardown_exact(None)
            for plugin in filter(manager.is_registered, plugins):
                manager.unregister(plugin)
            fixtures.update(before)

    def collect(
        self, module: ModuleType, wanted: str, is_foreign: Callable[[object], bool]
    ) -> dict[str, Any]:
        """Tests by their ids. With `wanted`, most of the others are passed over."""
        self._wanted = wanted.partition("[")[0].split("::") if wanted else []
        self._parameters = wanted.partition("[")[2].removesuffix("]")
        self._is_foreign = is_foreign
        path = Path(os.path.abspath(str(module.__file__)))
        node = self.pytest.Module.from_parent(self._session, path=path, nodeid=path.name)
        node._obj = module
        marks = importlib.import_module("_pytest.mark.structures")
        node.own_markers.extend(marks.get_unpacked_marks(module))
        return {item.nodeid.partition("::")[2]: item for item in self._items(node)}

    def _items(self, node: Any) -> Iterator[Any]:
        for child in node.collect():
            if isinstance(child, self.pytest.Item):
                yield child
            else:
                yield from self._items(child)

    def run(self, item: Any, around_call: Callable[[], Any]) -> list[BaseException]:
        """Run a test. Returns whatever ended its set-up, a subtest, its body or its tear-down."""
        self._errors = []
        runtest = item.runtest

        def watched() -> None:
            with around_call():
                runtest()

        item.runtest = watched
        item.repr_failure = item._repr_failure_py = lambda *_, **__: ""  # Slow, and never shown.
        self._config.hook.pytest_runtest_protocol(item=item, nextitem=None)
        return self._errors

    def pytest_pycollect_makeitem(self, name: str, obj: object) -> list[Any] | None:
        is_passed_over = self._wanted and name not in self._wanted
        return [] if is_passed_over or self._is_foreign(obj) else None

    def pytest_generate_tests(self, metafunc: Any) -> Any:
        """Keep only the wanted set of parameters.

        Making hundreds of tests in order to run one would use up the student's time.
        """
        results = yield
        wanted = [call for call in metafunc._calls if call.id == self._parameters]
        if self._wanted and wanted:
            metafunc._calls = wanted
        return results

    def pytest_runtest_makereport(self, call: Any) -> Any:
        report = yield
        error = call.excinfo and call.excinfo.value
        if isinstance(error, TimeUp | MemoryError):
            raise error
        if report.skipped and hasattr(report, "wasxfail"):
            self._errors.append(self.pytest.skip.Exception("it is expected to fail"))
        elif call.excinfo:
            self._errors.append(error)
        elif not report.passed:
            self._errors.append(self.pytest.fail.Exception(str(report.longrepr)))
        return report


@functools.cache
def ready() -> Engine:
    return Engine()


def summary(item: Any) -> tuple[int, str]:
    """A test's line, and the first line of its docstring."""
    function = inspect.unwrap(item.function)
    code = getattr(function, "__code__", None)
    return code.co_firstlineno if code else 0, (function.__doc__ or "").strip().partition("\n")[0]


def _copied(value: Any) -> Any:
    if isinstance(value, dict):
        made = copy.copy(value)
        made.update({key: list(each) for key, each in value.items() if isinstance(each, list)})
        return made
    return copy.copy(value) if isinstance(value, set | list) else value


def _configured() -> Any:
    import logging
    from unittest.mock import patch

    class NoLogFile(logging.NullHandler):
        def __init__(self, *_: object, **__: object) -> None:
            super().__init__()

    vars(importlib.import_module("_pytest.logging"))["_FileHandler"] = NoLogFile
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    home = os.path.dirname(str(sys.modules["pytest"].__file__))
    options = ["--capture=no", "--assert=plain", "--noconftest", "--rootdir", home]
    options += [f"-pno:{name}" for name in _UNUSED_PLUGINS.split()]
    # Settings that happen to lie on this computer must not change a grade.
    with patch.object(Path, "is_file", return_value=False):
        config = importlib.import_module("_pytest.config")._prepareconfig(options)
    vars(config.option).update(verbose=0, tbstyle="no", fulltrace=False, showlocals=False)
    config._do_configure()
    return config


def _fixtures(pytest: Any) -> ModuleType:
    def capfd(capsys: object) -> object:
        """pytest's own needs `dup2`, which WebAssembly lacks. `capsys` sees nearly the same."""
        return capsys

    plugin = ModuleType("grader_fixtures")
    vars(plugin)["capfd"] = pytest.fixture(capfd)
    return plugin
