"""The notes and faults that a submission earns before its cases run."""

import ast
import contextlib
import inspect
import re
import sys
from collections.abc import Iterable
from dataclasses import replace
from types import ModuleType
from typing import Any

from grader.execution.kinds import Running
from grader.execution.worker import choosing, code_traits
from grader.execution.worker.modules import Modules
from grader.execution.worker.sources import Sources, Unusable, first_of
from grader.notes import Note, note

_MOST_NOTES = 4
_MOST_PACKAGES = 20
_MOST_LINES = 8

Calls = Iterable[tuple[list[Any], dict[str, Any]]]
"""The arguments and keywords of each call."""


def of_source(job: dict[str, Any], sources: Sources) -> dict[str, Any]:
    """The fields of a `Source`. None of the student's code has run."""
    function, entry, notes = job["function"], job["chosen_file"], list[Note]()
    try:
        if not entry:
            entry, notes = choosing.choose(sources, function, job["file_name"], job["starter"])
        nodes = [statement.node for statement in sources.checked(entry)]
    except Unusable as error:
        ambiguous = isinstance(error, choosing.Ambiguous)
        return {"file": entry, "fault": error.fault, "notes": notes, "ambiguous": ambiguous}
    if entry in sources.guessed:
        notes.append(Note(Running.GUESSED_ENCODING, file=entry))
    if entry in sources.respaced:
        notes.append(Note(Running.ODD_SPACES, file=entry))
    broken = list(sources.broken_cells[entry])[:_MOST_NOTES]
    notes += [Note(Running.SKIPPED_CELL, (), entry, error.line, error) for error in broken]
    definitions = (n for n in nodes if isinstance(n, ast.FunctionDef) and n.name == function)
    lines = [sources.line_detail(entry, node.lineno) for node in definitions]
    if len(lines) > 1:
        notes.append(
            note(Running.DEFINED_TWICE, function, *first_of(lines, _MOST_LINES), file=entry)
        )
    described = code_traits.describe(sources, entry, function) if job["describe"] else {}
    return {"file": entry, "notes": notes, **described}


def _would_define(node: ast.stmt, name: str) -> bool:
    return any(choosing.binds(each, name) for each in choosing.module_level(node))


def _is_borrowed(name: str, module: ModuleType, modules: Modules) -> bool:
    """`from re import *` brings in a `search` that is not the student's."""
    if str(getattr(vars(module)[name], "__module__", "")) not in sys.stdlib_module_names:
        return False
    definition = rf"\bdef +{name}\b|\b{name} *[=:,]|\bas +{name}\b"
    return not any(re.search(definition, text) for text in modules.sources.texts.values())


def _unusable(name: str, module: ModuleType, modules: Modules, calls: Calls) -> Note | None:
    """Why the function cannot take any of these calls, if it cannot."""
    entry = modules.entry
    if name not in vars(module) or _is_borrowed(name, module, modules):
        for error, cell in reversed(modules.sources.broken_cells[entry].items()):
            if choosing.mentions_definition(cell, name):
                return error
        return modules.sources.why_missing(entry, name)
    function = vars(module)[name]
    if not callable(function):
        statements = modules.sources.statements(entry)
        lines = [each.node.lineno for each in statements if _would_define(each.node, name)]
        line = lines[-1] if lines else 0
        return note(Running.NOT_A_FUNCTION, name, type(function).__name__, file=entry, line=line)
    try:
        signature = inspect.signature(function, follow_wrapped=False)
    except (TypeError, ValueError):
        return None
    given = None
    for arguments, keywords in calls:
        given = len(arguments) + len(keywords)
        with contextlib.suppress(TypeError):
            signature.bind(*arguments, **keywords)
            return None
    if given is None:
        return None
    code = getattr(function, "__code__", None)
    file, line = (code.co_filename, code.co_firstlineno) if code else (entry, 0)
    parameters = ", ".join(signature.parameters)
    return note(Running.WRONG_SIGNATURE, name, given, parameters, file=file, line=line)


def of_loading(
    name: str, module: ModuleType, modules: Modules, calls: Calls, sleeps: list[tuple[str, int]]
) -> dict[str, Any]:
    """The fields of a `Loading`, after the top level has run once."""
    notes = [Note(Running.IGNORED_SLEEP, file=file, line=line) for file, line in sleeps]
    fault, failed_import = _unusable(name, module, modules, calls), None
    packages = set()
    for statement, error in modules.failed.items():
        file, line, _ = statement.place
        cause = error if error.file else replace(error, file=file, line=line)
        lacks_package = error.kind is Running.MISSING_PACKAGE
        if lacks_package:
            packages.add(error.details[0])
        if lacks_package or isinstance(statement.node, ast.Import | ast.ImportFrom):
            failed_import = failed_import or cause
        if name not in vars(module) and _would_define(statement.node, name):
            fault = failed_import or cause
        notes.append(Note(Running.SKIPPED_STATEMENT, (), file, line, cause))
    if len(notes) > _MOST_NOTES:
        notes[_MOST_NOTES:] = [note(Running.MORE_SKIPPED, len(notes) - _MOST_NOTES)]
    return {
        "fault": fault,
        "notes": notes,
        "failed_import": failed_import,
        "missing_packages": sorted(packages)[:_MOST_PACKAGES],
    }
