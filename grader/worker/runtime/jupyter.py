"""What Jupyter gives a notebook's code: `display`, `get_ipython`, and `await` at the top level."""

import builtins
import importlib
import inspect
import sys
import time
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import Any


class _Inert:
    """Stands for anything of IPython's: it can be called or asked for anything, to no effect."""

    def __call__(self, *arguments: object, **keywords: object) -> "_Inert":
        return self

    def __getattr__(self, name: str) -> "_Inert":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __repr__(self) -> str:
        return "<IPython object>"


def display(*objects: object, **options: object) -> None:
    for each in objects:
        print(repr(each))


_INERT = _Inert()
_DISPLAY_NAMES = ("HTML", "Image", "Latex", "Markdown", "Math", "clear_output")


class _StandIn:
    """Finds and loads the `IPython` package and whatever is asked for inside it."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name.partition(".")[0] != "IPython":
            return None
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        names = vars(module)
        names["__getattr__"] = _INERT.__getattr__
        if module.__name__.endswith(".display"):
            names.update(dict.fromkeys(_DISPLAY_NAMES, _INERT), display=display)
        elif module.__name__ == "IPython":
            # Libraries such as matplotlib and pandas ask this whether they are in a notebook.
            names.update(get_ipython=lambda: None, version_info=(9, 0, 0, ""))
            importlib.import_module("IPython.display")


def install() -> None:
    vars(builtins).update(display=display, get_ipython=_INERT)
    sys.meta_path.append(_StandIn())  # Last, so that an exercise may list the real one.


def execute(code: CodeType, namespace: dict[str, Any]) -> None:
    """Run a statement as `exec` does, but let it use `await`."""
    result = eval(code, namespace)
    if code.co_flags & inspect.CO_COROUTINE:
        _finish(result)


def _finish(coroutine: object) -> None:
    # Imported late, as it is slow and seldom needed. Its usual loop opens sockets, which are
    # refused here, so this one has only a clock, which it puts forward in place of sleeping.
    base: Any = importlib.import_module("asyncio").BaseEventLoop

    class Loop(base):  # type: ignore[misc]
        skipped_seconds = 0.0

        def time(self) -> float:
            return time.monotonic() + self.skipped_seconds

        def select(self, timeout: float | None) -> None:
            self.skipped_seconds += timeout or 0

        _process_events = _write_to_self = _INERT

    loop = Loop()
    loop._selector = loop
    try:
        loop.run_until_complete(coroutine)
    finally:
        loop.close()
