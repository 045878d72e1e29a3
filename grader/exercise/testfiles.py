"""Read a group's `tests:` file, and make a case of each test that pytest finds in it."""

import ast
import functools
import hashlib
import textwrap
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Any

from grader.common import text
from grader.common.files import read_bytes, shown
from grader.exercise.document import Node
from grader.exercise.exercise import Config, Exercise
from grader.exercise.model import Case, Check, Decorators, Group
from grader.exercise.solution import parsing
from grader.exercise.solution.parsing import (
    FunctionNode,
    definitions,
    parsed,
    taken_from,
    top_modules,
)
from grader.protocol.steps import Statement, Test

Listed = list[Any]
"""A test's id, line and docstring. In a group with `decorators`, their values follow."""
MOST_NAME_CHARACTERS = 120
_SET_UP = ("setUpModule", "setup_module", "setup_function")


def read(exercise: Exercise, group: Group, node: Node, fixtures: Path) -> Case:
    """Make the one case that lists the tests of the file which `node` names."""
    config = exercise.config
    path = _find(node, (config.path.parent, fixtures))
    if group.hidden and read_bytes(path) in config.files.values():
        raise node.fault(
            f"`{node.text()}` is hidden, but `files:` lays it beside each submission. "
            f"Take it off that list in {config.path.name}."
        )
    source, tree = parsing.parse(path, read_bytes(path))
    modules = {Path(config.file_name).stem, exercise.reference.path.stem}
    used = taken_from(modules, tree) or _guessed(tree, exercise)
    names = tuple(name for name in exercise.reference.names if name in used)
    step = Test(_place(config, path), "", source, names, group.decorators)
    group = replace(group, tests=shown(path), checks=frozenset({Check.VALUE}))
    return Case(group, path.name, (step,), node.place)


def _find(node: Node, folders: Iterable[Path]) -> Path:
    """Find the file, in the first of the folders that has it."""
    if node.is_list:
        raise node.fault("`tests` names one file. Make a group for each.")
    found = next(filter(Path.is_file, (folder / node.path() for folder in folders)), None)
    if found is None:
        raise node.fault(
            f"there is no file `{node.text()}`. Give the path of a unittest or pytest file, "
            "relative to the config."
        )
    if found.suffix != ".py":
        raise node.fault(f"`{node.text()}` is not a .py file. Name a unittest or pytest file.")
    return found


def _guessed(tree: ast.Module, exercise: Exercise) -> set[str]:
    """Guess the names that a file uses, when it does not import the submission by name."""
    helpers = (parsed(data) for name, data in exercise.config.files.items() if name.endswith(".py"))
    tools = set(top_modules(tree, *helpers))
    only_runs_it = tools & {"subprocess", "runpy"} and "importlib" not in tools
    if only_runs_it:
        return set()
    # The file's own variables are often called like the reference's, and so is `unittest.main`.
    defined = definitions(exercise.reference.tree)
    lookups = (node for node in ast.walk(tree) if isinstance(node, ast.Attribute))
    attributes = {node.attr for node in lookups if ast.unparse(node.value) not in tools}
    return attributes | (set(parsing.words(tree)) & defined)


def _place(config: Config, path: Path) -> str:
    """Give the file a path among the config's `files`, so that its `__file__` finds them."""
    top, folder = config.path.parent.resolve(), path.parent.resolve()
    is_kept_apart = folder in (config.fixtures.resolve(), config.reference.parent.resolve())
    if is_kept_apart or not folder.is_relative_to(top):
        return path.name
    return (folder.relative_to(top) / path.name).as_posix()


def cases(file: Case, listed: Iterable[Listed]) -> list[Case]:
    """Make a case of each test that was `listed` by running the `file` case."""
    step = file.test
    assert step is not None
    tree, lines = ast.parse(step.source), step.source.split("\n")
    functions: dict[str, list[FunctionNode]] = defaultdict(list)
    for each in ast.walk(tree):
        if isinstance(each, FunctionNode):
            functions[each.name].append(each)
    parts, unittest_classes, found = _parts(tree), _unittest_classes(tree), []
    # A function may have a thousand sets of parameters, and its decorator lists them all.
    reach = functools.cache(functools.partial(_reach, step, parts))
    for test, line, about, *marks in listed:
        place = f"{file.group.tests}:{line or 1}"
        own = replace(step, id=test, is_unittest=test.partition("::")[0] in unittest_classes)
        case = Case(file.group, _name(test), (own,), place, why=about)
        if marks:
            weight, visible, message = marks
            case = replace(case, decorators=Decorators(Fraction(str(weight)), visible, message))
        *classes, function = test.partition("[")[0].split("::")
        # A test that is made by code, or inherited from another file, has no lines here.
        for node in functions[function]:
            first = parsing.first_line(node)
            if first <= line <= node.lineno:
                code = textwrap.dedent("\n".join(lines[first - 1 : node.end_lineno]))
                case = replace(case, code=code, reach=reach(node, *classes))
        found.append(case)
    return found


def _unittest_classes(tree: ast.Module) -> set[str]:
    """Name the classes that unittest can run. There are none if the file needs pytest."""
    modules = set(top_modules(tree))
    functions = (node.name for node in ast.walk(tree) if isinstance(node, FunctionNode))
    has_hooks = any(name.startswith(("pytest_", "setup_", "teardown_")) for name in functions)
    if has_hooks or "pytest" in modules or "unittest" not in modules:
        return set()
    classes = (node for node in tree.body if isinstance(node, ast.ClassDef))
    return {each.name for each in classes if set(map(ast.unparse, each.bases)) - {"object"}}


def _name(test: str) -> str:
    """Shorten a test's id for a case's name. It holds the parameters, which may be pages long."""
    if len(test) <= MOST_NAME_CHARACTERS:
        return test
    digest = hashlib.sha256(ascii(test).encode()).hexdigest()[:8]
    return f"{text.shorten(test, MOST_NAME_CHARACTERS)} {digest}"


def _parts(tree: ast.Module) -> dict[str, list[ast.AST]]:
    """The code behind each of the file's own names. Under "" is what runs before every test."""
    parts: dict[str, list[ast.AST]] = defaultdict(list)
    for node in tree.body:
        if isinstance(node, ast.ClassDef):
            tests = [
                n for n in node.body if isinstance(n, FunctionNode) and n.name.startswith("test")
            ]
            members = (*node.bases, *node.decorator_list, *node.body)
            parts[node.name] += [member for member in members if member not in tests]
        elif isinstance(node, FunctionNode):
            is_always_run = node.name in _SET_UP or parsing.is_autouse(node)
            parts["" if is_always_run else node.name].append(node)
        else:
            for each in ast.walk(node):
                if isinstance(each, ast.alias) and each.asname:
                    parts[each.asname].append(ast.Name(each.name))
                elif isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store):
                    parts[each.id].append(node)
    return parts


def _reach(
    step: Test, parts: dict[str, list[ast.AST]], test: ast.AST, *classes: str
) -> Statement | None:
    """Join a test to the set-up and helpers that it uses.

    Gives None if they name nothing of the submission, as any of the file's names may then be meant.
    """
    start = [test, *(part for name in ("", *classes) for part in parts.get(name, ()))]
    reached = parsing.reached(start, parts)
    words = {*classes, *parsing.words(*reached)}
    names = tuple(name for name in step.names if name in words)
    return Statement("\n".join(map(ast.unparse, reached)), names) if names else None
