"""Keep one pytest session ready, and have it collect and run a module that is already loaded."""

import contextlib
import copy
import dataclasses
import importlib
import inspect
import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from grader.worker.pytest_host import plugins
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
        no_file = sys.modules["logging"].NullHandler  # pytest's own handler would open one.
        vars(sys.modules["_pytest.logging"])["_FileHandler"] = lambda *_, **__: no_file()
        self._plugins = [*plugins.installed(), plugins.fixtures(self.pytest), self]
        self._session = self._start([])
        self._positions: dict[tuple[Path, str], dict[str, dict[str, int]]] = {}
        """For each test function seen, and each id of its parameters: where they are listed."""
        self._wanted: list[str] = []
        self._parameters = ""
        self._is_foreign: Callable[[object], bool] = bool
        self._errors: list[BaseException] = []

    def _start(self, conftests: list[ModuleType]) -> Any:
        config = _parsed_config(self._plugins)
        _register(config, conftests)
        config._do_configure()
        session = self.pytest.Session.from_config(config)
        config.hook.pytest_sessionstart(session=session)
        return session

    @contextlib.contextmanager
    def session(self, conftests: list[ModuleType], folder: str) -> Iterator[None]:
        """Put the teacher's conftest.py files in force for one test, and then forget them."""
        with contextlib.ExitStack() as stack:
            stack.callback(setattr, self, "_session", self._session)
            # What a hook does cannot be undone, so it gets a new session, though that is slower.
            if any(name.startswith("pytest_") for each in conftests for name in vars(each)):
                self._session = self._start(conftests)
                stack.callback(_quietly, self._session.config._ensure_unconfigure)
            else:
                fixtures = vars(self._session._fixturemanager)
                stack.callback(fixtures.update, {k: _copied(v) for k, v in fixtures.items()})
                _register(self._session.config, conftests)
                for conftest in conftests:
                    stack.callback(self._session.config.pluginmanager.unregister, conftest)
            # As `--basetemp` would. pytest's own choice needs a user's name, which we lack.
            temporary = vars(self._session.config._tmp_path_factory)
            temporary.update(_given_basetemp=Path(folder, "pytest-tmp"), _basetemp=None)
            # Only a test that was cut short leaves anything to tear down.
            stack.callback(_quietly, self._session._setupstate.teardown_exact, None)
            yield

    def collect(
        self, module: ModuleType, wanted: str, is_foreign: Callable[[object], bool]
    ) -> dict[str, Any]:
        """Tests by their ids. With `wanted`, most of the others are passed over."""
        self._wanted = wanted.partition("[")[0].split("::") if wanted else []
        self._parameters = wanted.partition("[")[2].removesuffix("]")
        self._is_foreign = is_foreign
        path = Path(os.path.abspath(str(module.__file__)))
        node = self.pytest.Module.from_parent(self._session, path=path, nodeid=path.name)
        node._getobj = lambda: module  # It would import the file.
        with self.pytest.MonkeyPatch.context() as patch:
            _hide_other_tests(patch, module, self._wanted)
            found = {item.nodeid.partition("::")[2]: item for item in self._items(node)}
        session, hook = self._session, self._session.config.hook
        session.items = list(found.values())
        hook.pytest_collection_modifyitems(
            session=session, config=session.config, items=session.items
        )
        hook.pytest_collection_finish(session=session)
        selected = set(session.items)
        # The wanted test was selected when the hooks saw it among all the others.
        return {test: item for test, item in found.items() if wanted or item in selected}

    def _items(self, node: Any) -> Iterator[Any]:
        for child in node.collect():
            if isinstance(child, self.pytest.Item):
                child.ihook.pytest_itemcollected(item=child)
                yield child
            else:
                yield from self._items(child)

    def run(self, item: Any, around_call: Callable[[], Any]) -> list[BaseException]:
        """Run a test. Returns whatever ended its set-up, a subtest, its body or its tear-down."""
        self._errors = []
        plugins.make_repeatable(item.function)
        runtest = item.runtest

        def watched() -> None:
            with around_call():
                runtest()

        item.runtest = watched
        item.repr_failure = item._repr_failure_py = lambda *_, **__: ""  # Slow, and never shown.
        item.config.hook.pytest_runtest_protocol(item=item, nextitem=None)
        return self._errors

    def pytest_pycollect_makeitem(self, name: str, obj: object) -> list[Any] | None:
        is_passed_over = self._wanted and name not in self._wanted
        return [] if is_passed_over or self._is_foreign(obj) else None

    def pytest_generate_tests(self, metafunc: Any) -> Any:
        """Keep only the wanted set of parameters.

        Naming every set in order to run one would make the cost grow as the square of their number.
        So that is done once, and later tests take theirs by its position.
        """
        function = metafunc.definition.path, metafunc.definition.nodeid
        position = self._positions.get(function, {}).get(self._parameters)
        if position:
            metafunc.parametrize = _only_at(position, metafunc.parametrize)
        results = yield
        calls = metafunc._calls
        if position:
            named = {"_idlist": [self._parameters], "indices": dict(position)}
            calls[:] = [dataclasses.replace(call, **named) for call in calls]
        elif self._wanted:
            self._positions[function] = {call.id: dict(call.indices) for call in calls}
            calls[:] = [call for call in calls if call.id == self._parameters] or calls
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


def summary(item: Any) -> tuple[int, str]:
    """A test's line, and the first line of its docstring."""
    function = inspect.unwrap(item.function)
    code = getattr(function, "__code__", None)
    return code.co_firstlineno if code else 0, (function.__doc__ or "").strip().partition("\n")[0]


def _hide_other_tests(patch: Any, owner: object, wanted: list[str]) -> None:
    """Hide all but the wanted test, or pytest would look at every test for each."""
    if wanted and isinstance(owner, ModuleType | type):
        for name, value in list(vars(owner).items()):
            if name != wanted[0] and _is_test(name, value):
                patch.delattr(owner, name)
        _hide_other_tests(patch, vars(owner).get(wanted[0]), wanted[1:])


def _is_test(name: str, value: object) -> bool:
    is_function = name.startswith("test") and type(value) is FunctionType
    return is_function and not hasattr(value, "_pytestfixturefunction")  # As pytest 8 marks one.


def _copied(value: Any) -> Any:
    if isinstance(value, dict):
        made = copy.copy(value)
        made.update({key: list(each) for key, each in value.items() if isinstance(each, list)})
        return made
    return copy.copy(value) if isinstance(value, set | list) else value


def _quietly(clean_up: Callable[..., object], *arguments: object) -> None:
    with contextlib.suppress(Exception):
        clean_up(*arguments)


def _only_at(position: dict[str, int], parametrize: Callable[..., None]) -> Callable[..., None]:
    """Wrap `Metafunc.parametrize`, to pass on only the values at each argument's position."""

    def narrowed(argnames: Any, argvalues: Any, *unnamed: Any, **options: Any) -> None:
        options.update(zip(("indirect", "ids", "scope"), unnamed, strict=False), ids=None)
        names = argnames.replace(",", " ").split() if isinstance(argnames, str) else argnames
        index = position[names[0]]
        parametrize(argnames, list(argvalues)[index : index + 1], **options)

    return narrowed


def _register(config: Any, conftests: list[ModuleType]) -> None:
    for number, conftest in enumerate(conftests):
        config.pluginmanager.register(conftest, f"teacher_{number}")


def _parsed_config(all_plugins: list[object]) -> Any:
    from unittest.mock import patch

    home = Path(str(sys.modules["pytest"].__file__)).parent
    options = ["--capture=no", "--assert=plain", "--noconftest", "--rootdir", str(home)]
    options += [f"-pno:{name}" for name in _UNUSED_PLUGINS.split()]
    # Settings and plugins that happen to lie on this computer must not change a grade.
    with (
        patch.object(Path, "is_file", return_value=False),
        patch.object(Path, "is_dir", lambda path: path == home),  # Also while a guest is built.
        patch.dict(os.environ, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1"),
    ):
        config = importlib.import_module("_pytest.config")._prepareconfig(options, all_plugins)
    vars(config.option).update(verbose=0, tbstyle="no", fulltrace=False, showlocals=False)
    return config
