"""See how a course's files set points, to choose the groups' settings and say what differs."""

import ast
import contextlib
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

_WEIGHTS = {"weight", "partial_credit"}
_OTHER_GRADERS = ("weight", "points", "visibility")
"""Decorators that tell some grader how to score or show a test."""


@dataclass(frozen=True)
class ScoringMarks:
    used: frozenset[str]
    """The last part of the name of everything that the files call or decorate with."""
    decorators: frozenset[str]
    is_gradescope: bool

    @property
    def has_weights(self) -> bool:
        return self.is_gradescope and bool(self.used & _WEIGHTS)

    @property
    def group_settings(self) -> str:
        points = "" if self.has_weights else "points: 10\n"
        return points + ("decorators: true\n" if self.is_gradescope else "")

    def messages(self) -> Iterator[str]:
        if self.has_weights:
            yield (
                "As on Gradescope, each test is worth its @weight, or nothing if it has none, and "
                "a failure does not cap the total. Unlike there, a test never earns less than 0 "
                "or more than its weight."
            )
        elif self.is_gradescope:
            yield "No test has a @weight, so each group's tests share 10 points equally."
        if self.is_gradescope and self.used & {"visibility", "hide_errors"}:
            yield (
                "A test that has @hide_errors or is not visible goes in a hidden group, and stays "
                "hidden after the due date."
            )
        if self.is_gradescope and "check_submitted_files" in self.used:
            yield "check_submitted_files accepts the graded file whatever its name."
        ignored = [f"@{mark}" for mark in _OTHER_GRADERS if mark in self.decorators]
        if ignored and not self.is_gradescope:
            yield (
                f"Warning: {', '.join(ignored)} will have no effect. Each test counts the same, "
                "and is shown to students. To weigh or hide some, move them to a file and a group "
                "of their own."
            )


def _last_name(node: ast.expr) -> str:
    return ast.unparse(getattr(node, "func", node)).rpartition(".")[2]


def read(tests: Iterable[ast.Module], given: Mapping[str, bytes]) -> ScoringMarks:
    """The marks in the test files and in the modules that they import."""
    trees = list(tests)
    for name, data in given.items():
        with contextlib.suppress(SyntaxError, ValueError):  # The dry run reports what matters.
            trees += [ast.parse(data)] if name.endswith(".py") else []
    nodes = [node for tree in trees for node in ast.walk(tree)]
    aliases = {node.asname: node.name for node in nodes if isinstance(node, ast.alias)}
    called = {_last_name(node) for node in nodes if isinstance(node, ast.Call)}
    decorators = {_last_name(d) for node in nodes for d in getattr(node, "decorator_list", ())}
    code = "\n".join(map(ast.unparse, trees))
    return ScoringMarks(
        frozenset(aliases.get(name, name) for name in called),
        frozenset(decorators),
        # A course may have its own copy of the decorators.
        is_gradescope=bool(re.search(r"gradescope_utils|__weight__", code)),
    )
