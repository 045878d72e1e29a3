"""Say which of the exercise's names a loaded submission cannot supply, and why."""

import ast
import inspect
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain
from types import ModuleType
from typing import Any

from grader.common.notes import Note, note
from grader.protocol import values
from grader.protocol.kinds import Running
from grader.protocol.request import Request
from grader.worker.runtime.modules import Modules
from grader.worker.source import definitions
from grader.worker.source.sources import Statement, Unusable

_Shape = tuple[int, tuple[str, ...]]
"""How many arguments a call passes by position, and its keywords."""


def add_aliases(namespace: dict[str, Any], renamed: Mapping[str, str]) -> None:
    """Let code that imports the module use the exercise's names, unless the student took one."""
    for ours, theirs in renamed.items():
        if theirs in namespace:
            namespace.setdefault(ours, namespace[theirs])


def failure(statement: Statement, error: Note) -> Note:
    """A top-level statement's exception, at the statement if it has no place of its own."""
    file, line, _ = statement.place
    return error if error.file else replace(error, file=file, line=line)


def failed_import(modules: Modules) -> Note | None:
    for statement, error in modules.failed.items():
        is_import = isinstance(statement.node, ast.Import | ast.ImportFrom)
        if is_import or error.kind is Running.MISSING_PACKAGE:
            return failure(statement, error)
    return None


def _is_borrowed(name: str, module: ModuleType, modules: Modules) -> bool:
    """Whether a name was only imported from the standard library.

    `from re import *` brings in a `search` that is not the student's.
    """
    value = vars(module)[name]
    if not callable(value) or str(getattr(value, "__module__", "")) not in sys.stdlib_module_names:
        return False
    definition = rf"\b(def|class) +{name}\b|\b{name} *[=:,]|\bas +{name}\b"
    return not any(re.search(definition, text) for text in modules.sources.texts.values())


def _why_absent(name: str, modules: Modules, everything: list[str]) -> Note:
    sources = modules.sources
    home = sources.elsewhere.get(name, modules.entry)
    try:
        sources.checked(home)
    except Unusable as unreadable:
        return unreadable.fault
    defining = definitions.Definitions(sources).statements
    for statement, error in reversed(modules.failed.items()):
        if statement.node in defining(statement.place[0], name):
            # A NameError may follow from an import that failed. Among several names, any other
            # error is more likely this definition's own.
            follows = len(everything) == 1 or error.fields.get("exception") == "NameError"
            return (failed_import(modules) if follows else None) or failure(statement, error)
    for error, cell in reversed(sources.broken_cells[home].items()):
        if definitions.mentions_definition(cell, name):
            return error
    return sources.why_missing(home, name, everything)


def _not_callable(name: str, value: object, modules: Modules) -> Note:
    home = modules.sources.elsewhere.get(name, modules.entry)
    defining = definitions.Definitions(modules.sources).statements(home, name)
    line = max((node.lineno for node in defining), default=0)
    return note(Running.NOT_A_FUNCTION, name, type(value).__name__, file=home, line=line)


def _wrong_signature(name: str, function: Any, calls: Iterable[_Shape], entry: str) -> Note | None:
    """A note if the function can take none of the calls, of which there is at least one."""
    try:
        signature = inspect.signature(function, follow_wrapped=False)
    except Exception:  # From Python 3.14, this is where a faulty annotation first runs.
        return None
    for count, keywords in calls:
        try:
            signature.bind(*[None] * count, **dict.fromkeys(keywords))
        except TypeError:
            continue
        return None
    code = getattr(function, "__code__", None)
    file, line = (code.co_filename, code.co_firstlineno) if code else (entry, 0)
    parameters = ", ".join(signature.parameters)
    if refused := [each for each in keywords if each not in signature.parameters]:
        return note(Running.NO_PARAMETER, name, refused[0], parameters, file=file, line=line)
    given = count + len(keywords)
    return note(Running.WRONG_SIGNATURE, name, given, parameters, file=file, line=line)


def _calls(name: str, inputs: Iterable[str]) -> Iterator[_Shape]:
    """Yield the shape of each call of a name.

    Inputs are decoded only as far as they are needed, which is usually the first.
    """
    quoted = values.encode(name)
    for text in (text for text in inputs if quoted in text):
        for kind, *parts in values.decode(text)[0]:
            if kind == "call" and parts[0] == name:
                yield len(parts[1]), tuple(parts[2])


def unusable(request: Request, module: ModuleType, modules: Modules) -> dict[str, Note]:
    """The fault of each name that has one, under the exercise's spelling of the name."""
    alone = len(request.functions) == 1
    faults = {}
    for ours, name in zip(request.functions, request.students_names, strict=True):
        value, fault = vars(module).get(name), None
        calls = _calls(ours, request.inputs)
        first = next(calls, None)
        # A script may use a constant. If every case is hidden, we see no calls, and assume that
        # the exercise's single name is a function.
        is_function = first is not None or (alone and not request.inputs)
        if name not in vars(module) or _is_borrowed(name, module, modules):
            fault = _why_absent(name, modules, request.students_names)
        elif syntax_error := modules.sources.left_out.replaced_by(value):
            fault = syntax_error
        elif is_function and not callable(value):
            fault = _not_callable(name, value, modules)
        elif first is not None:
            fault = _wrong_signature(name, value, chain([first], calls), modules.entry)
        if fault:
            faults[ours] = fault
    return faults
