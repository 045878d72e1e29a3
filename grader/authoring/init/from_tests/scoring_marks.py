"""See how a course's files set points, to choose the groups' settings and say what differs."""

import ast
import re
from collections.abc import Iterable, Iterator

from grader.exercise.solution.parsing import parsed

_OTHER_GRADERS = ("weight", "points", "visibility")
"""Decorators that tell some grader how to score or show a test."""


def _last_name(node: ast.expr) -> str:
    return ast.unparse(getattr(node, "func", node)).rpartition(".")[2]


class ScoringMarks:
    def __init__(self, sources: Iterable[bytes]) -> None:
        """`sources` are the test files and the modules that they import."""
        trees = list(map(parsed, sources))
        nodes = [node for tree in trees for node in ast.walk(tree)]
        aliases = {node.asname: node.name for node in nodes if isinstance(node, ast.alias)}
        called = (_last_name(node) for node in nodes if isinstance(node, ast.Call))
        self._called = {aliases.get(name, name) for name in called}
        self._decorators = {_last_name(d) for n in nodes for d in getattr(n, "decorator_list", ())}
        # A course may have its own copy of the decorators.
        code = "\n".join(map(ast.unparse, trees))
        self.is_gradescope = bool(re.search(r"gradescope_utils|__weight__", code))
        self.has_weights = self.is_gradescope and bool(self._called & {"weight", "partial_credit"})

    def messages(self) -> Iterator[str]:
        if not self.is_gradescope:
            if ignored := [f"@{mark}" for mark in _OTHER_GRADERS if mark in self._decorators]:
                yield (
                    f"Warning: {', '.join(ignored)} will have no effect. Each test counts the "
                    "same, and is shown to students. To weigh or hide some, move them to a file "
                    "and a group of their own."
                )
            return
        if self.has_weights:
            yield (
                "As on Gradescope, each test is worth its @weight, or nothing if it has none, and "
                "a failure does not cap the total. Unlike there, a test never earns less than 0 "
                "or more than its weight."
            )
        else:
            yield "No test has a @weight, so each group's tests share 10 points equally."
        if self._called & {"visibility", "hide_errors"}:
            yield (
                "A test that has @hide_errors or is not visible goes in a hidden group, and stays "
                "hidden after the due date."
            )
        if "check_submitted_files" in self._called:
            yield "check_submitted_files accepts the graded file whatever its name."
