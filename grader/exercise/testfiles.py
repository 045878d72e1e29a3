"""Read a group's `tests:` file, and see which of the reference's names its tests use."""

import ast
from collections.abc import Iterable, Iterator
from pathlib import Path

from grader import text
from grader.errors import InputError
from grader.execution.steps import Test
from grader.exercise.document import Node, read_bytes, shown
from grader.exercise.exercise import Exercise

_Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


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
    source, _ = text.decode_source(read_bytes(path))
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError) as error:
        line, reason = getattr(error, "lineno", 1) or 1, getattr(error, "msg", error)
        raise InputError(f"{shown(path)}:{line}: {reason}. Mend that line.") from None
    modules = {Path(exercise.config.file_name).stem, exercise.reference.path.stem}
    # A file that gets at the module in some other way may use any name that it mentions.
    used = set(_taken(tree, modules)) or set(_words([tree]))
    return Test(path.name, "", source, tuple(n for n in exercise.reference.names if n in used))


def _taken(tree: ast.Module, modules: set[str]) -> Iterator[str]:
    """The names that the file takes from the submission in one of the usual ways."""
    nodes = list(ast.walk(tree))
    imported = (a for node in nodes if isinstance(node, ast.Import) for a in node.names)
    aliases = {alias.asname or alias.name for alias in imported if alias.name in modules}
    names = [node for node in nodes if isinstance(node, ast.Name)]
    own = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    own |= {node.name for node in tree.body if isinstance(node, _Definition)}
    for node in nodes:
        match node:
            case ast.ImportFrom(names=[ast.alias(name="*")]) if node.module in modules:
                yield from {name.id for name in names} - own
            case ast.ImportFrom() if node.module in modules:
                yield from (alias.name for alias in node.names)
            case ast.Attribute(value=ast.Name(id=owner)) if owner in aliases:
                yield node.attr


def _words(parts: Iterable[ast.AST]) -> Iterator[str]:
    """Whatever could be a name. An argument may be a fixture's, and text may go to `getattr`."""
    for node in (node for part in parts for node in ast.walk(part)):
        match node:
            case ast.Name(id=word) | ast.Attribute(attr=word) | ast.arg(arg=word):
                yield word
            case ast.Constant(value=str(word)):
                yield word
