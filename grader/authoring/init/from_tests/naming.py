"""Work out the name under which the tests import the code that they test."""

import ast
import re
import sys
from pathlib import Path

from grader.authoring.init import supplies
from grader.authoring.init.from_tests.course import Course
from grader.common import text
from grader.common.errors import InputError
from grader.common.files import shown
from grader.common.notes import Note
from grader.exercise.solution.imports import Import, imports, tree_of
from grader.exercise.solution.reference import Reference
from grader.exercise.solution.syntax import DefinitionNode, strings
from grader.protocol.steps import STAND_IN_PACKAGES

_MODULE = re.compile(r"([\w-]+)\.py\b|No module named '?(?:\w+\.)*([\w-]+)|^(?:\w+\.)+(\w+)$")
"""As in `python hw3.py`, `No module named 'hw3'` and `src.hw3`."""


def definitions(tree: ast.Module) -> set[str]:
    """Without `main`, which says nothing about what a file is for."""
    return {node.name for node in tree.body if isinstance(node, DefinitionNode)} - {"main"}


def _likeness(course: Course, solution: Reference, each: Import, importer: Path) -> int:
    """How many of the solution's names the tests take from this module."""
    local = list(course.modules(each, importer).values())
    if not local and not each.level and _is_library(each.first):
        return 0
    shared = each.used & set(solution.names)
    if local and local[-1] != course.solution:
        # A starter has the solution's functions. A helper may share only a constant with it.
        tree = tree_of(local[-1])
        own = definitions(tree)
        if any(inner.last == course.solution.stem for inner in imports(tree)):
            return 0  # It only passes the solution's names on, as an __init__.py may.
        if own and not own & definitions(solution.tree) and "main" not in shared:
            return 0
    return len(shared)


def _is_library(module: str) -> bool:
    known = module in sys.stdlib_module_names or module in STAND_IN_PACKAGES
    return known or any(supplies.installed({module}))


def candidates(courses: list[Course], errors: list[Note]) -> list[str]:
    """Names to try for the students' module, starting with those that a run could not find."""
    trees = [tree_of(path) for course in courses for path in (course.tests, *course.conftests)]
    texts = [error.fields.get("message", "") for error in errors] + strings(*trees)
    names = [error.fields["package"] for error in errors if "package" in error.fields]
    names += ["".join(match.groups("")) for each in texts for match in _MODULE.finditer(each)]
    names += [_subject(course) for course in courses]
    names += [each.last for tree in trees for each in imports(tree) if not _is_library(each.first)]
    taken = {"__init__", courses[0].solution.stem, *(course.tests.stem for course in courses)}
    return [name for name in dict.fromkeys(names) if name not in taken]


def _subject(course: Course) -> str:
    """A test file is usually called after what it tests."""
    return re.sub(r"^tests?_|_tests?$", "", course.tests.stem)


def _beside_the_solution(course: Course, found: list[Import], others: list[str]) -> str:
    """The tests import the solution by its own name, and another module that is like it."""
    needed = [each for each in found if each.last == course.solution.stem and not each.optional]
    if needed:
        raise InputError(
            f"{shown(course.tests)}:{needed[0].line}: the tests import your solution as well as "
            f"`{others[0]}`, and students' code could read it there. Write the expected values "
            "into the tests, or use `call:` cases, which compare with your solution safely."
        )
    return others[0]


def module(courses: list[Course], solution: Reference) -> str:
    """The stem of the students' file. It is empty if no import statement shows it."""
    importers = {_imported(course, solution): shown(course.tests) for course in courses}
    importers.pop("", None)
    if len(importers) > 1:
        uses = [f"{tests} imports `{name}`" for name, tests in importers.items()]
        raise InputError(
            f"{text.listed(uses)}, but an exercise grades one module. Make an exercise for each."
        )
    return next(iter(importers), "")


def _imported(course: Course, solution: Reference) -> str:
    stem = course.solution.stem
    trees = {path: tree_of(path) for path in (course.tests, *course.conftests)}
    for each in list(imports(trees[course.tests])):  # A helper may do the importing.
        helpers = course.modules(each, course.tests).values()
        if each.last != stem and not _likeness(course, solution, each, course.tests):
            trees |= {path: tree_of(path) for path in helpers if path != course.solution}
    found = [(each, path) for path, tree in trees.items() for each in imports(tree)]
    scores: dict[str, int] = {}
    for each, path in found:
        if each.last not in solution.names or not each.optional or "." not in each.module:
            score = _likeness(course, solution, each, path)
            scores[each.last] = max(score, scores.get(each.last, 0))
    best = max((score for name, score in scores.items() if name != stem), default=0)
    others = sorted(name for name in scores if name != stem and scores[name] == best > 0)
    if stem in scores:
        direct = [each for each, path in found if path == course.tests]
        mine = {name for each in direct if each.last == stem for name in each.used}
        rivals = [e.last for e in direct if e.last in others and e.used & mine & {*solution.names}]
        return _beside_the_solution(course, direct, rivals) if rivals else stem
    if len(others) == 1:
        return others[0]
    own = _subject(course)
    if own in others or any(each.last == own and not _is_library(each.first) for each, _ in found):
        return own
    if others:
        raise InputError(
            f"{shown(course.tests)}: cannot tell which module students write: "
            f"{text.listed(others)}. Give --reference a copy of {course.solution.name} "
            f"with that name, such as {others[0]}.py."
        )
    # Students' queue.py or statistics.py takes the place of Python's own.
    shadowing = {each.module for each, _ in found if each.used and each.used <= {*solution.names}}
    return shadowing.pop() if len(shadowing) == 1 and not _loads_by_name(found) else ""


def _loads_by_name(found: list[tuple[Import, Path]]) -> bool:
    return any(each.first in ("importlib", "runpy", "subprocess") for each, _ in found)
