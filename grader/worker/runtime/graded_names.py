"""Say which of the exercise's names a loaded submission cannot supply, and why."""

import ast
import difflib
import inspect
import re
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain
from types import ModuleType
from typing import Any

from grader.common.notes import Note, note
from grader.protocol import values
from grader.protocol.kinds import Running
from grader.worker.runtime.modules import Modules
from grader.worker.source import choose_file
from grader.worker.source.bindings import DEFINITIONS, Bindings, Outside, bound_name
from grader.worker.source.sources import CompiledStatement, Sources, Unusable

_MOST_LISTED = 5
_MISSING_NAME = re.compile(r"(name|cannot import name|module '.*' has no attribute) '(\w+)'")
_Shape = tuple[int, tuple[str, ...]]
"""How many arguments a call passes by position, and its keywords."""


def add_aliases(namespace: dict[str, Any], renamed: Mapping[str, str]) -> None:
    """Let code that imports the module use the exercise's names, unless the student took one."""
    for ours, theirs in renamed.items():
        if theirs in namespace:
            namespace.setdefault(ours, namespace[theirs])


def failure(statement: CompiledStatement, error: Note) -> Note:
    """A top-level statement's exception, at the statement if it has no place of its own."""
    file, line, _ = statement.place
    return error if error.file else replace(error, file=file, line=line)


def _is_import(statement: CompiledStatement, error: Note) -> bool:
    is_import = isinstance(statement.node, ast.Import | ast.ImportFrom)
    return is_import or error.kind is Running.MISSING_PACKAGE


def failed_import(modules: Modules) -> Note | None:
    return next((failure(*each) for each in modules.failed.items() if _is_import(*each)), None)


def import_behind(error: Note, modules: Modules) -> Note | None:
    """The failed import for want of which an exception says that a name is missing.

    There may be other statements between the two, each of which failed for want of the last.
    """
    found = star = None
    for statement, earlier in reversed(modules.failed.items()):
        if not (missing := _MISSING_NAME.match(error.fields.get("message", ""))):
            break
        names = set(map(bound_name, ast.walk(statement.node)))
        if missing[2] in names:
            error, star = earlier, None
            found = failure(statement, error) if _is_import(statement, error) else None
        elif "*" in names:
            star = failure(statement, earlier)
    return found or star


def lines_that_set(name: str, sources: Sources, file: str) -> list[int]:
    """The lines at which the top level gives the name a value, in any way."""
    bindings = Bindings(sources, file).module(file).bindings.get(name, [])
    return sorted({vars(each)["lineno"] for each in bindings})


def _is_borrowed(name: str, module: ModuleType, modules: Modules) -> bool:
    """Whether a name was only imported from the standard library.

    `from re import *` brings in a `search` that is not the student's.
    """
    value = vars(module)[name]
    if not callable(value) or str(getattr(value, "__module__", "")) not in sys.stdlib_module_names:
        return False
    code = Bindings(modules.sources, modules.entry)
    file = modules.sources.elsewhere.get(name, modules.entry)
    targets = code.imported(code.at_top(file, name))
    # `from statistics import mean as average` is the student's own idea.
    return bool(targets) and all(
        isinstance(each, Outside) and each.dotted.endswith(f".{name}") for each in targets
    )


def _why_absent(name: str, modules: Modules) -> Note:
    sources = modules.sources
    home = sources.elsewhere.get(name, modules.entry)
    try:
        sources.checked(home)
    except Unusable as unreadable:
        return unreadable.fault
    defining = choose_file.Definitions(sources).statements
    for statement, error in reversed(modules.failed.items()):
        if statement.node in defining(statement.place[0], name):
            return import_behind(error, modules) or failure(statement, error)
    for error, cell in reversed(sources.broken_cells[home].items()):
        if choose_file.mentions_definition(cell, name):
            return error
    return _why_missing(name, sources, home, modules.request.students_names)


def _why_missing(name: str, sources: Sources, file: str, others: Collection[str]) -> Note:
    """Say where the definition that was probably meant is. The `others` are no misspellings."""
    top = sources.nodes(file)
    kinds = (ast.FunctionDef, ast.ClassDef) if name[:1].isupper() else (ast.FunctionDef,)
    found: dict[str, tuple[Any, ast.stmt]] = {}  # Each with the top-level statement that holds it.
    on_top: dict[str, int] = {}
    for outer in top:
        if isinstance(outer, DEFINITIONS):
            prefix = "class " if isinstance(outer, ast.ClassDef) else ""
            on_top.setdefault(prefix + outer.name, outer.lineno)
        for node in ast.walk(outer):
            if isinstance(node, kinds):
                found.setdefault(bound_name(node), (node, outer))
    if name in found and found[name][0] not in top:
        inner, outer = found[name]
        kind, inside = Running.NESTED_IN_BLOCK, sources.line_detail(file, outer.lineno)
        if isinstance(outer, DEFINITIONS):
            kind, inside = Running.NESTED_IN_DEFINITION, outer.name
        return note(kind, name, inside, file=file, line=inner.lineno)
    lines = {each: node.lineno for each, (node, _) in found.items() if not each.startswith("__")}
    if name.isupper():  # A constant.
        targets = (each for node in top for each in getattr(node, "targets", ()))
        lines = {each.id: each.lineno for each in targets if isinstance(each, ast.Name)} | lines
    if nearest := _nearest(name, [each for each in lines if each not in others]):
        inner, holder = found.get(nearest, (None, None))
        line = lines[nearest]
        if isinstance(holder, ast.ClassDef) and inner in holder.body and nearest not in on_top:
            nearest = f"{holder.name}.{nearest}"
        return note(Running.NEAR_NAME, name, nearest, file=file, line=line)
    if not on_top:
        return note(Running.NO_FUNCTION, name, file=file)
    listed = [(each, sources.line_detail(file, on_top[each])) for each in [*on_top][:_MOST_LISTED]]
    return note(Running.OTHER_NAMES, name, len(on_top) - len(listed), *chain(*listed), file=file)


def _nearest(name: str, others: list[str]) -> str:
    """The closest of the names that contain this one, or else one that is spelt much like it."""
    lower = {other.lower(): other for other in others}
    longer = [other for other in lower if name.lower() in other]
    near = difflib.get_close_matches(name.lower(), longer or lower, 1, 0 if longer else 0.6)
    return lower[near[0]] if near else ""


def _not_callable(name: str, value: object, modules: Modules) -> Note:
    home = modules.sources.elsewhere.get(name, modules.entry)
    line = max(lines_that_set(name, modules.sources, home), default=0)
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


def unusable(module: ModuleType, modules: Modules) -> dict[str, Note]:
    """The fault of each name that has one, under the exercise's spelling of the name."""
    request, faults = modules.request, {}
    for ours, name in zip(request.functions, request.students_names, strict=True):
        value, fault = vars(module).get(name), None
        calls = _calls(ours, request.inputs)
        first = next(calls, None)
        # A script may use a constant. If every case is hidden, we see no calls, and assume that
        # the exercise's single name is a function.
        is_function = first is not None or (len(request.functions) == 1 and not request.inputs)
        if name not in vars(module) or _is_borrowed(name, module, modules):
            fault = _why_absent(name, modules)
        elif syntax_error := modules.sources.left_out.replaced_by(value):
            fault = syntax_error
        elif is_function and not callable(value):
            fault = _not_callable(name, value, modules)
        elif first is not None:
            fault = _wrong_signature(name, value, chain([first], calls), modules.entry)
        if fault:
            faults[ours] = fault
    return faults
