"""Run doctests as `doctest` would, and say what each did. This file is sent as a job's code."""

import ast
import builtins
import contextlib
import io
import os
import sys
from types import ModuleType
from typing import Any

MODULE = "__doctested__"
_SCALARS = (type(None), int, float, complex, str, bytes)
_DEEPEST = 50


def _is_plain(value: Any, depth: int = 0) -> bool:
    """Whether it is plain data. The solution's own subclasses are not: their `repr` is tested."""
    kind = type(value)
    if depth > _DEEPEST or kind.__module__ == MODULE:
        return False
    if isinstance(value, dict):
        return _is_plain(list(value.items()), depth)
    if isinstance(value, list | tuple | set | frozenset):
        return all(_is_plain(item, depth + 1) for item in value)
    return isinstance(value, _SCALARS) or kind.__module__.startswith(("numpy", "pandas"))


def _load(source: str, file_name: str) -> tuple[dict[str, Any], list[tuple[int, BaseException]]]:
    """The module's names, and each top-level line that failed."""
    failures: list[tuple[int, BaseException]] = []
    module = sys.modules[MODULE] = ModuleType(MODULE)
    module.__file__ = os.path.join(os.path.dirname(__file__), file_name)
    # As in a submission, a top-level statement that fails is passed over.
    for statement in ast.parse(source).body:
        try:
            exec(compile(ast.Module([statement], []), file_name, "exec"), vars(module))
        except (Exception, SystemExit) as error:
            failures.append((statement.lineno, error))
    return dict(vars(module)), failures


def _watching_arguments(source: str) -> ast.Interactive:
    """Parse a doctest, and wrap its call's list, dict and set arguments in `__watch__`."""
    body = ast.parse(source).body
    match body:
        case [ast.Expr(value=ast.Call(args=arguments))]:
            for at, argument in enumerate(arguments):
                if isinstance(argument, ast.List | ast.Dict | ast.Set):
                    arguments[at] = ast.Call(ast.Name("__watch__", ast.Load()), [argument], [])
    return ast.fix_missing_locations(ast.Interactive(body))


def _run(source: str, scope: dict[str, Any]) -> dict[str, Any]:
    screen = io.StringIO()
    seen: dict[str, Any] = {"shown": [], "missing": []}
    watched: list[tuple[Any, str]] = []

    def display(value: Any) -> None:
        if value is not None:
            kind = "class" if isinstance(value, type) else "plain" if _is_plain(value) else "object"
            seen["shown"].append((sys._getframe(1).f_lineno, kind, repr(value)))
            vars(builtins)["_"] = value
            screen.write(f"{value!r}\n")

    def watch(argument: Any) -> Any:
        watched.append((argument, repr(argument)))
        return argument

    scope["__watch__"] = watch
    before, sys.displayhook = sys.displayhook, display
    try:
        with contextlib.redirect_stdout(screen):
            exec(compile(_watching_arguments(source), "<doctest>", "single"), scope)
    except (Exception, SystemExit) as error:
        seen |= {"error": type(error).__name__, "message": str(error)}
        if isinstance(error, FileNotFoundError):
            seen["missing"] = [str(error.filename)]
    finally:
        sys.displayhook = before
    changed = any(repr(argument) != was for argument, was in watched)
    return seen | {"screen": screen.getvalue(), "changed_arguments": changed}


def probe(source: str, file_name: str, examples: list[str]) -> list[dict[str, Any]]:
    """Run the doctests, and return the fields of a `verifying.Seen` for each."""
    scope, failures = _load(source, file_name)
    report = [_run(example, scope) for example in examples]
    for seen in report:
        seen["unloaded"] = [(line, type(e).__name__, str(e)) for line, e in failures]
        seen["missing"] += [
            str(e.filename) for _, e in failures if isinstance(e, FileNotFoundError)
        ]
    return report
