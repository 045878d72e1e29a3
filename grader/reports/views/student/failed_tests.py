"""The pieces of feedback that only a teacher's test has: its code, its data and its command."""

import ast
import re
import textwrap
from collections.abc import Iterator
from functools import lru_cache

from grader.common import text
from grader.exercise.model import Case
from grader.judging.grades import Example
from grader.judging.key import AnswerKey
from grader.judging.verdicts import Judgement
from grader.protocol.kinds import Running
from grader.protocol.steps import Test
from grader.reports.views.student import excerpts
from grader.reports.wording.running import assertion_parts

MOST_TEST_LINES = 40
_MOST_DEFINITION_LINES = 12
_VALUE_LABELS = {
    "left": ("First value (yours)", "Second value"),
    "right": ("First value", "Second value (yours)"),
}
"""By the side that was seen to come straight from the student's code."""
_SET_UP = re.compile(r"setUp|asyncSetUp|setup_(module|class|method|function)$")


def cut(source: str, most_lines: int = MOST_TEST_LINES) -> str:
    lines = source.split("\n")
    kept = lines if len(lines) <= most_lines else [*lines[:most_lines], "..."]
    return "\n".join(map(excerpts.quoted, kept))


def _words(source: str) -> set[str]:
    return set(re.findall(r"\w+", source))


@lru_cache(maxsize=64)
def _definitions(source: str, owner: str) -> list[tuple[set[str], str]]:
    """The names and code of each function and variable that a test in class `owner` could use.

    Tests are left out. What runs before each test has the name "".
    """
    try:
        body = ast.parse(source).body
    except SyntaxError:  # A kit may run on an older Python than the file needs.
        return []
    classes = {node.name: node for node in body if isinstance(node, ast.ClassDef)}
    owners = [owner]
    for name in owners:
        if node := classes.pop(name, None):
            owners += map(ast.unparse, node.bases)
            body += node.body
    lines, found = source.split("\n"), []
    for each in body:
        first = min(part.lineno for part in (each, *getattr(each, "decorator_list", ())))
        written = textwrap.dedent("\n".join(lines[first - 1 : each.end_lineno]))
        if isinstance(each, ast.FunctionDef) and not each.name.startswith("test"):
            always = _SET_UP.match(each.name) or "autouse=True" in written
            found.append(({"" if always else each.name}, written))
        elif isinstance(each, ast.Assign | ast.AnnAssign | ast.AugAssign):
            found.append((_words(written.partition("=")[0].partition(":")[0]), written))
    return found


@lru_cache(maxsize=4096)
def _used(case: Case, test: Test) -> tuple[list[str], set[str]]:
    """The definitions that a test reaches in its file, and all the words of the test and those."""
    definitions = _definitions(test.source, test.id.partition("::")[0])
    reached, words = [case.code], {""}
    for source in reached:
        words |= _words(source)
        reached += [each for names, each in definitions if names & words and each not in reached]
    return reached[1:], words


def _setting(key: AnswerKey, example: Example, test: Test) -> Iterator[tuple[str, str]]:
    definitions, words = _used(example.case, test)
    whole = "\n".join([example.case.code, *definitions])
    # A table or fixture that a hidden test shares may hold that test's answers.
    for case in key.cases:
        if case.test and case.group.hidden:
            their_definitions, their_words = _used(case, case.test)
            definitions = [each for each in definitions if each not in their_definitions]
            words = words - their_words
            if not case.code:  # There is no telling what it uses.
                definitions, words = [], set()
    for seen in example.seen.observations[:1]:
        yield "The subtest that failed", seen.subtest
        yield "Parameters", "\n".join(seen.parameters)
        yield "Fixtures", "\n".join(each for each in seen.fixtures if each.split(" ")[0] in words)
    yield "Set-up and data", "\n".join(cut(each, _MOST_DEFINITION_LINES) for each in definitions)
    yield "Files", ", ".join(name for name in key.job.given if name.rpartition("/")[2] in whole)


def setting(key: AnswerKey, example: Example) -> list[tuple[str, str]]:
    """What a test was given, as labels and texts of one line or more."""
    rows = _setting(key, example, example.case.test) if example.case.test else ()
    return [(label, cut(each)) for label, each in rows if each]


def command(test: Test) -> str:
    """A shell command that runs just this test."""
    module = test.file.removesuffix(".py")
    if test.is_unittest and "." not in module:
        runner, name = "unittest", f"{module.replace('/', '.')}.{test.id.replace('::', '.')}"
    else:
        runner, name = "pytest", f"{test.file}::{test.id}"
    return text.printable(f"python -m {runner} {text.for_shell(name)}")


def installing(test: Test) -> str:
    """The command that installs what the test imports and only the grader supplies, if anything."""
    return "python -m pip install gradescope-utils" if "gradescope_utils" in test.source else ""


def assertion(judgement: Judgement) -> list[tuple[str, str]]:
    """The check that failed in a test, as labels and texts. Its values are in the test's order."""
    reason = judgement.reason
    if not reason or reason.kind is not Running.ASSERTION or not reason.fields["source"].strip():
        return []
    source, left, right, message = map(text.printable, assertion_parts(reason))
    side = reason.fields["students_side"]
    first, second = _VALUE_LABELS.get(side, ("First value", "Second value"))
    rows = (
        ("The check that failed", source),
        (first if right else "Its value", left),
        (second, right),
        ("The test says", message),
    )
    return [(label, value) for label, value in rows if value]
