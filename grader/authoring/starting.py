"""Start an exercise folder: a copy of the built-in one, or a new one around a solution."""

import ast
import contextlib
import doctest
import os
from pathlib import Path

from grader import files
from grader.authoring import editing
from grader.errors import InputError
from grader.execution import steps, values
from grader.execution.steps import Call
from grader.execution.unit import Ending, Job, Limits, Run
from grader.exercise import config, reference, spelling
from grader.exercise.document import shown
from grader.exercise.reference import Reference
from grader.judging.key import AnswerKey

# Doctests may build their arguments, so they are run, with the function's calls written down.
_RECORDER = b"""
import copy, importlib

def record(name, function, examples):
    scope = dict(vars(importlib.import_module(name)))
    real, calls = scope[function], []

    def recording(*positional, **named):
        calls.append([number, *copy.deepcopy([list(positional), named]), ""])
        try:
            return real(*positional, **named)
        except Exception as error:
            calls[-1][-1] = type(error).__name__
            raise

    scope[function] = recording
    for number, source in enumerate(examples):
        try:
            exec(source, scope)
        except Exception:
            pass
    return calls
"""


def built_in_files() -> dict[str, bytes]:
    root = config.built_in_folder()
    paths = [
        root / "config.yaml",
        *(root / "reference").rglob("*.py"),
        *(root / "fixtures").glob("*.yaml"),
    ]
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in sorted(paths)}


def _doctests(solution: Reference, function: str) -> list[doctest.Example]:
    """The function's, or else the file's."""
    own = [n for n in solution.tree.body if isinstance(n, ast.FunctionDef) and n.name == function]
    holders: list[ast.FunctionDef | ast.Module] = [*own[-1:], solution.tree]
    for node in holders:
        try:
            if examples := doctest.DocTestParser().get_examples(ast.get_docstring(node) or ""):
                return examples
        except ValueError as error:
            line = getattr(node, "lineno", 1)
            raise InputError(f"{shown(solution.path)}:{line}: {error}. Mend the doctest.") from None
    return []


def _stated(example: doctest.Example, function: str) -> dict[str, str]:
    """What the doctest expects, where it shows the call's own result as a literal."""
    with contextlib.suppress(SyntaxError, ValueError):
        call = ast.parse(example.source, mode="eval").body
        if (
            isinstance(call, ast.Call)
            and ast.unparse(call.func) == function
            and "..." not in example.want
        ):
            value = reference.read_literal(example.want)
            return {"expected": editing.scalar(values.show(value))}
    return {}


def _first_cases(
    solution: Reference, function: str, run: Run
) -> tuple[list[editing.Fields], list[str]]:
    """The cases, and the doctests that could not become one."""
    examples = _doctests(solution, function)
    sources = {
        **solution.files,
        "_solution.py": solution.files[solution.path.name],
        "_recorder.py": _RECORDER,
    }
    call = Call("record", ("_solution", function, [e.source for e in examples]))
    (seen,) = run(
        Job(sources, ("record",), "", (steps.encode([call]),), Limits(), (), "_recorder.py")
    ).transcripts
    calls = values.decode(seen.observations[0].value) if seen.ending is Ending.RETURNED else []
    last = {number: position for position, (number, *_) in enumerate(calls)}
    cases: dict[str, editing.Fields] = {}
    skipped = []
    for position, (number, positional, named, raised) in enumerate(calls):
        try:
            text = spelling.as_python(solution.function(function).bind(positional, named))
            solution.read_call(text)
            stated = _stated(examples[number], function) if last[number] == position else {}
            cases.setdefault(
                text, {"call": editing.scalar(text), **({"raises": raised} if raised else stated)}
            )
        except ValueError as error:
            skipped.append(f"{examples[number].source.strip()}: {error}")
    return list(cases.values()), skipped


def new_files(path: Path, function: str, run: Run) -> tuple[dict[str, bytes], int, list[str]]:
    """The files of a new exercise, how many cases they hold, and the doctests left out."""
    solution = reference.read(path, function)
    cases, skipped = _first_cases(solution, function, run)
    settings = (
        f"function: {function}\nreference: {editing.scalar(f'reference/{path.name}')}\nfixtures: "
        "fixtures\n"
    )
    group = [
        "points: 10",
        "cases:",
        *(line for case in cases for line in editing.item_lines(case)),
        "",
    ]
    copies = {f"reference/{name}": data for name, data in solution.files.items()}
    return (
        {
            "config.yaml": settings.encode(),
            **copies,
            "fixtures/examples.yaml": "\n".join(group).encode(),
        },
        len(cases),
        skipped,
    )


def create(folder: Path, contents: dict[str, bytes]) -> None:
    for name in contents:
        if os.path.lexists(folder / name):
            raise InputError(
                f"{folder / name} exists already, and nothing is overwritten. Give a new folder."
            )
        for parent in (folder / name).parents:
            if os.path.lexists(parent) and not parent.is_dir():
                raise InputError(f"{parent} is not a folder. Give a new folder.")
    for name, content in contents.items():
        files.replace(folder / name, content)


def write_checks(key: AnswerKey) -> None:
    """Write down the checks of a new exercise's groups, so that later cases cannot change them."""
    for group in key.groups:
        path = key.exercise.config.fixtures / f"{group.name}.yaml"
        line = f"checks: [{', '.join(group.check_names)}]\n"
        files.replace(path, line.encode() + path.read_bytes())
