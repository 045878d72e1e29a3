"""Gather the modules of the grader that a kit runs, as Python 3.9.

A module is shipped if the kit's code uses it, directly or not. One that is named only in
annotations is not, so passing a collaborator in is enough to keep its code out of the kit.
"""

import ast
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from grader.pack.students import lowering

_HOME = Path(__file__).parents[3]
_OLDER = Path(__file__).parent / "kit" / "older.py"
_STARTED_BY_NAME = ("grader.pack.students.kit.checking", "grader.worker.standalone")
_UNITTEST_ENGINE = "grader.worker.pytest_host.unittest_engine"
# Shipped modules import these parts, but a kit never calls them.
_NEVER_CALLED = (
    "grader.classlist",
    "grader.common.parallel",
    "grader.exercise.hooks",
    "grader.exercise.mistakes",
    "grader.exercise.solution.literals",
    "grader.exercise.solution.parsing",
    "grader.reports.wording.classlist",
    "grader.worker.repair",
)
_FOR_TESTS = ("grader.worker.pytest_host",)
_FOR_RULES = (
    "grader.runner.breaches",
    "grader.worker.source.breaches",
    "grader.worker.source.recursion",
)
_RECORDS = ("grader.protocol.", "grader.common.")
"""Replies are checked against annotations that name these, so their imports always stay."""


def _file(module: str) -> Path | None:
    path = _HOME.joinpath(*module.split("."))
    return next((f for f in (path / "__init__.py", path.with_suffix(".py")) if f.is_file()), None)


class _Imports(ast.NodeTransformer):
    """Takes out the imports that a lowered module can do without, and lists the others."""

    def __init__(self, tree: ast.Module, left_out: tuple[str, ...]) -> None:
        self._used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
        self._left_out = left_out
        self.needed: list[str] = []

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | Iterator[ast.AST]:
        if node.module and node.module.partition(".")[0] == "grader":
            return self._one_by_one(node.module, node.names)
        return node

    def _one_by_one(self, module: str, aliases: list[ast.alias]) -> Iterator[ast.AST]:
        for alias in aliases:
            name, full_name = alias.asname or alias.name, f"{module}.{alias.name}"
            if any(f"{full_name}.".startswith(f"{part}.") for part in self._left_out):
                yield from ast.parse(f"{name} = _older.NotShipped()").body
            elif name in self._used or full_name.startswith(_RECORDS):
                self.needed.append(full_name if _file(full_name) else module)
                yield ast.ImportFrom(module, [alias], 0)


@cache
def modules(has_tests: bool, has_rules: bool) -> dict[str, bytes]:
    """The modules that these cases need, by their paths.

    A folder gets its `__init__.py` only if something is imported from that file.
    """
    waiting, left_out = list(_STARTED_BY_NAME), list(_NEVER_CALLED)
    if has_tests:
        waiting.append(_UNITTEST_ENGINE)
    else:
        left_out += _FOR_TESTS
    if not has_rules:
        left_out += _FOR_RULES
    found = {"grader/__init__.py": _OLDER.read_bytes()}
    while waiting:
        file = _file(waiting.pop())
        assert file
        name = file.relative_to(_HOME).as_posix()
        if name not in found:
            tree = lowering.lowered(file.read_text("utf-8"))
            imports = _Imports(tree, tuple(left_out))
            found[name] = f"{ast.unparse(imports.visit(tree))}\n".encode()
            waiting += imports.needed
    return found
