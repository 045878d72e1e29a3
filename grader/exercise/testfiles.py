"""Read a group's `tests:` file, and make a case of each test that pytest finds in it."""

import ast
import functools
import hashlib
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Any

from grader.common import text
from grader.common.files import read_bytes
from grader.exercise import redacting
from grader.exercise.document import Node
from grader.exercise.exercise import Config, Exercise
from grader.exercise.model import Case, Decorators
from grader.exercise.solution import syntax
from grader.exercise.solution.syntax import DefinitionNode, FunctionNode
from grader.protocol.steps import Statement, Test

Listed = list[Any]
"""A test's id, line and docstring. In a group with `decorators`, their values follow."""
MOST_NAME_CHARACTERS = 120
_SET_UP = ("setUpModule", "setup_module", "setup_function")


def find(node: Node, folders: Iterable[Path]) -> Path:
    """The file, in the first of the folders that has it."""
    if node.is_list:
        raise node.fault("`tests` names one file. Make a group for each.")
    typed = Path(node.text().replace("\\", "/")).expanduser()
    found = next((folder / typed for folder in folders if (folder / typed).is_file()), None)
    if node.is_empty or found is None:
        raise node.fault(
            f"there is no file `{node.text()}`. Give the path of a unittest or pytest file, "
            "relative to the config."
        )
    if found.suffix != ".py":
        raise node.fault(f"`{node.text()}` is not a .py file. Name a unittest or pytest file.")
    return found


def read(exercise: Exercise, path: Path) -> Test:
    """The step that lists the file's tests."""
    source, tree = syntax.parse(path, read_bytes(path))
    modules = {Path(exercise.config.file_name).stem, exercise.reference.path.stem}
    used = set(_taken(tree, modules)) or _guessed(tree, exercise)
    names = tuple(name for name in exercise.reference.names if name in used)
    return Test(_place(exercise.config, path), "", source, names)


def _guessed(tree: ast.Module, exercise: Exercise) -> set[str]:
    """The names that a file may use, if it gets at the submission in an unusual way."""
    given = exercise.config.files
    helpers = [syntax.parse(Path(n), given[n])[1] for n in given if n.endswith(".py")]
    tools = {
        (getattr(node, "module", None) or alias.name).partition(".")[0]
        for each in (tree, *helpers)
        for node in ast.walk(each)
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    }
    only_runs_it = tools & {"subprocess", "runpy"} and "importlib" not in tools
    if only_runs_it:
        return set()
    # The file's own variables are often called like the reference's, and so is `unittest.main`.
    defined = {n.name for n in exercise.reference.tree.body if isinstance(n, DefinitionNode)}
    lookups = (node for node in ast.walk(tree) if isinstance(node, ast.Attribute))
    attributes = {node.attr for node in lookups if ast.unparse(node.value) not in tools}
    return attributes | (set(redacting.words([tree])) & defined - {"main"})


def _place(config: Config, path: Path) -> str:
    """Where the file seems to lie among the config's `files`, so that its `__file__` finds them."""
    top, folder = config.path.parent.resolve(), path.parent.resolve()
    is_kept_apart = folder in (config.fixtures.resolve(), config.reference.parent.resolve())
    if is_kept_apart or not folder.is_relative_to(top):
        return path.name
    return (folder.relative_to(top) / path.name).as_posix()


def _taken(tree: ast.Module, modules: set[str]) -> Iterator[str]:
    """The names that the file takes from the submission in one of the usual ways."""
    nodes = list(ast.walk(tree))
    imported = (a for node in nodes if isinstance(node, ast.Import) for a in node.names)
    aliases = {alias.asname or alias.name for alias in imported if alias.name in modules}
    names = [node for node in nodes if isinstance(node, ast.Name)]
    own = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    own |= {node.name for node in tree.body if isinstance(node, DefinitionNode)}
    for node in nodes:
        match node:
            case ast.ImportFrom(names=[ast.alias(name="*")]) if node.module in modules:
                yield from {name.id for name in names} - own
            case ast.ImportFrom() if node.module in modules:
                yield from (alias.name for alias in node.names)
            case ast.Attribute(value=ast.Name(id=owner)) if owner in aliases:
                yield node.attr


def cases(file: Case, listed: Iterable[Listed]) -> list[Case]:
    """Make a case of each test that was `listed` by running the `file` case."""
    step = file.test
    assert step is not None
    tree, lines = ast.parse(step.source), step.source.split("\n")
    functions: dict[str, list[FunctionNode]] = defaultdict(list)
    for each in ast.walk(tree):
        if isinstance(each, FunctionNode):
            functions[each.name].append(each)
    parts, found = _parts(tree), []
    # A function may have a thousand sets of parameters, and its decorator lists them all.
    reach = functools.cache(functools.partial(_reach, step, parts))
    for test, line, about, *marks in listed:
        place = f"{file.group.tests}:{line or 1}"
        case = Case(file.group, _name(test), (replace(step, id=test),), place, why=about)
        if marks:
            weight, visible, message = marks
            case = replace(case, decorators=Decorators(Fraction(str(weight)), visible, message))
        *classes, function = test.partition("[")[0].split("::")
        # A test that is made by code, or inherited from another file, has no lines here.
        for node in functions[function]:
            first = redacting.first_line(node)
            if first <= line <= node.lineno:
                code = textwrap.dedent("\n".join(lines[first - 1 : node.end_lineno]))
                case = replace(case, code=code, reach=reach(node, *classes))
        found.append(case)
    return found


def _name(test: str) -> str:
    """An id holds the test's parameters, which may be pages long."""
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
            always = node.name in _SET_UP or "autouse" in str(
                list(map(ast.unparse, node.decorator_list))
            )
            parts["" if always else node.name].append(node)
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
    """None when no use of the submission can be seen, as any of the file's may then be meant."""
    reached, words = [test], {"", *classes}
    reached += [part for word in sorted(words) for part in parts.get(word, ())]
    for part in reached:
        for word in redacting.words([part]):
            if word not in words:
                words.add(word)
                reached += parts.get(word, ())
    names = tuple(name for name in step.names if name in words)
    return Statement("\n".join(map(ast.unparse, reached)), names) if names else None
