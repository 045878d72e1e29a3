"""Word what there is to say about a submission before its cases run."""

import ast
import contextlib
import inspect
import re
import sys
from collections.abc import Iterable
from types import ModuleType
from typing import Any

from grader.execution.worker import facts
from grader.execution.worker.modules import Modules
from grader.execution.worker.sources import Ambiguous, Sources, Unusable
from grader.text import counted, listed, shorten

_MOST_NOTES = 4
_MOST_CHARACTERS = 900


def _short(*texts: str) -> list[str]:
    return [shorten(text, _MOST_CHARACTERS) for text in texts]


def of_source(job: dict[str, Any], sources: Sources) -> dict[str, Any]:
    """The fields of a `Source`. None of the student's code has run."""
    function, entry, others = job["function"], job["chosen_file"], list[str]()
    try:
        if not entry:
            entry, others = sources.choose(function, job["file_name"])
        nodes = [statement.node for statement in sources.checked(entry)]
    except Unusable as error:
        fault = shorten(str(error), _MOST_CHARACTERS)
        return {"file": entry, "fault": fault, "ambiguous": isinstance(error, Ambiguous)}
    notes = []
    if entry in sources.guessed:
        notes.append(f"{entry} is not UTF-8, and was read as Windows-1252 (Latin-1)")
    if entry in sources.respaced:
        notes.append(f"{entry} has no-break or invisible spaces, which were read as plain ones")
    if others:
        notes.append(f"graded {entry}; {function} is also in {listed(others, 3)}")
    lines = [str(n.lineno) for n in nodes if isinstance(n, ast.FunctionDef) and n.name == function]
    if len(lines) > 1:
        notes.append(f"{entry} defines {function} on lines {listed(lines)}; Python uses the last")
    described = facts.describe(sources, entry, function) if job["describe"] else {}
    return {"file": entry, "notes": _short(*notes), **described}


def _would_define(node: ast.stmt, name: str) -> bool:
    match node:
        case ast.ImportFrom():
            return any((alias.asname or alias.name) in (name, "*") for alias in node.names)
        case ast.Assign():
            return name in map(ast.unparse, node.targets)
    return bool(getattr(node, "name", "") == name)


def _is_borrowed(name: str, module: ModuleType, modules: Modules) -> bool:
    """`from re import *` brings in a `search` that is not the student's."""
    if str(getattr(vars(module)[name], "__module__", "")) not in sys.stdlib_module_names:
        return False
    definition = rf"\bdef +{name}\b|\b{name} *=|\bas +{name}\b"
    return not any(re.search(definition, text) for text in modules.sources.texts.values())


def _unusable(name: str, module: ModuleType, modules: Modules, calls: Iterable[list[Any]]) -> str:
    """Why the function cannot take any of these calls, if it cannot."""
    entry = modules.entry
    if name not in vars(module) or _is_borrowed(name, module, modules):
        return modules.sources.why_missing(entry, name)
    function = vars(module)[name]
    if not callable(function):
        statements = modules.sources.statements(entry)
        lines = [each.node.lineno for each in statements if _would_define(each.node, name)]
        place = f"{entry} line {lines[-1]}" if lines else entry
        return f"{place}: {name} is a value of type {type(function).__name__}, not a function"
    try:
        signature = inspect.signature(function, follow_wrapped=False)
    except (TypeError, ValueError):
        return ""
    arguments = None
    for arguments in calls:
        with contextlib.suppress(TypeError):
            signature.bind(*arguments)
            return ""
    if arguments is None:
        return ""
    code = getattr(function, "__code__", None)
    place = f"{code.co_filename} line {code.co_firstlineno}" if code else entry
    header = f"{name}({', '.join(signature.parameters)})"
    return (
        f"{place}: wrong signature: "
        f"{header} cannot be called with {counted(len(arguments), 'argument')}"
    )


def of_loading(
    name: str, module: ModuleType, modules: Modules, calls: Iterable[list[Any]], sleeps: list[str]
) -> dict[str, Any]:
    """The fields of a `Loading`, after the top level has run once."""
    notes = [f"{place}: ignored a top-level sleep" for place in sleeps]
    fault, failed_import = _unusable(name, module, modules, calls), ""
    for statement, failure in modules.failed.items():
        node = statement.node
        place = f"{statement.code.co_filename} line {node.lineno}"
        cause = f"{failure.place if failure.file else place}: {failure.message}"
        if failure.missing_package or isinstance(node, ast.Import | ast.ImportFrom):
            failed_import = failed_import or cause
        if name not in vars(module) and _would_define(node, name):
            fault = failed_import or cause
        elsewhere = f", at {failure.place}" if failure.file and failure.place != place else ""
        notes.append(f"{place}: skipped a top-level statement ({failure.message}{elsewhere})")
    if len(notes) > _MOST_NOTES:
        notes[_MOST_NOTES:] = [f"{len(notes) - _MOST_NOTES} more top-level statements failed"]
    fault, failed_import, *notes = _short(fault, failed_import, *notes)
    packages = sorted({failure.missing_package for failure in modules.failed.values()} - {""})
    return {
        "fault": fault,
        "notes": notes,
        "failed_import": failed_import,
        "missing_packages": packages[:20],
    }
