"""Find the cases that test only code which the starter already has.

The starter passes such a case, and so does the reference with everything that students write taken
out. A placeholder that happens to give the right answer meets only the first condition.
"""

import ast
from collections.abc import Collection, Mapping

from grader.exercise import jobs
from grader.exercise.model import Case
from grader.exercise.solution import parsing, reference
from grader.exercise.solution.parsing import DefinitionNode, FunctionNode
from grader.judging import weaknesses
from grader.judging.key import AnswerKey
from grader.protocol.job import Run

_UNWRITTEN = ast.parse("raise SystemExit(print('unwritten') or 1)").body[0]
"""It fails even a test that accepts any `Exception`, or that only expects silence."""


def _code(node: ast.stmt) -> list[str]:
    """A statement, or a function's body without its docstring, in a form that can be compared."""
    if isinstance(node, FunctionNode):
        return list(map(ast.dump, node.body[bool(ast.get_docstring(node)) :]))
    return [ast.dump(node)]


def _computes(function: ast.stmt) -> bool:
    """Whether it is a function that does more with its arguments than a placeholder would."""
    if not isinstance(function, FunctionNode):
        return False
    parameters = {each.arg for each in ast.walk(function.args) if isinstance(each, ast.arg)}
    work = (each for each in function.body if not isinstance(getattr(each, "value", 0), ast.Name))
    return any(getattr(part, "id", "") in parameters for each in work for part in ast.walk(each))


def _take_out_work(
    scope: ast.Module | ast.ClassDef, given: list[ast.stmt], working: Collection[str] = ()
) -> None:
    """Make each part of the reference fail, unless it is among the starter's `given` statements.

    The starter may word a function in its own way, if that function is `working`.
    """
    for index, node in enumerate(scope.body):
        name = getattr(node, "name", "")
        twins = [each for each in given if getattr(each, "name", "") == name]
        if isinstance(node, ast.ClassDef):
            _take_out_work(node, [part for twin in twins for part in getattr(twin, "body", [])])
        elif _code(node) in map(_code, twins) or (name in working and any(map(_computes, twins))):
            continue
        elif isinstance(node, DefinitionNode):
            node.body = [_UNWRITTEN]
        elif isinstance(scope, ast.Module) and not isinstance(node, ast.Import | ast.ImportFrom):
            scope.body[index] = _UNWRITTEN


def cases(key: AnswerKey, run: Run) -> list[Case]:
    """The cases that test only handed-out code. There are none without a starter."""
    starter, solution = key.exercise.config.starter, key.exercise.reference
    if not starter:
        return []

    def passed_by(files: Mapping[str, bytes], file: str) -> list[Case]:
        passed = weaknesses.passed_cases(key, run(jobs.of_files(key.job, files, file)))
        return [case for case in passed if passed[case]]

    files = reference.program_files(starter)
    passed = set(passed_by(files, starter.name))
    working = {case.names for case in passed} - {c.names for c in key.cases if c not in passed}
    tree, given = ast.parse(solution.source), parsing.parse(starter, files[starter.name])[1]
    _take_out_work(tree, given.body, {names[0] for names in working if len(names) == 1})
    without_work = solution.files | {solution.path.name: ast.unparse(tree).encode()}
    return [case for case in passed_by(without_work, solution.path.name) if case in passed]
