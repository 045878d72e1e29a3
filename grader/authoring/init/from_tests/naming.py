"""Run the tests beside `spy.py`, to see the name under which they load the students' code."""

import ast
import sys
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from grader.authoring.init.supplies import Supplies
from grader.common.errors import InputError
from grader.common.files import shown
from grader.common.text import listed
from grader.exercise.solution.parsing import definitions, imports, tree_of
from grader.judging.comparing import written_files
from grader.protocol import steps, values
from grader.protocol.job import Job, Limits, Run, Transcript
from grader.protocol.steps import Test

_WATCH = b"\n__import__('_spy').watch(__name__)\n"
"""This ends each of the course's modules, since any of them may be a starter."""
_MOST_TESTS = 20
"""How many tests of each file are run, if its top level does not load the students' code."""


def _spied_on(supplies: Supplies, run: Run, tests: Sequence[Test]) -> tuple[Transcript, ...]:
    solution, given = supplies.solution, dict(supplies.given)
    for name in given:
        if name.endswith(".py") and not name.endswith("conftest.py"):
            given[name] += _WATCH
    start = f"start({solution.path.stem!r}, {solution.names!r})\n"
    files = {"_spy.py": Path(__file__).with_name("spy.py").read_bytes() + start.encode()}
    inputs = tuple(steps.encode([test], watch_files=True) for test in tests)
    packages = tuple(sorted({*supplies.packages, "pytest"}))
    return run(Job(files, (), "_spy.py", inputs, Limits(), packages, given=given)).transcripts


def _taken(transcripts: Sequence[Transcript]) -> dict[str, set[str]]:
    """The names that were taken from each module. The empty name marks one that was not there."""
    files = (file.name for each in transcripts for file in written_files.of(each))
    notes = [name.removesuffix(".asked").rpartition(" ") for name in files if ".asked" in name]
    packages = {module.rpartition(".")[0] for module, _, _ in notes}
    taken = defaultdict(set)
    for module, _, name in notes:
        if module not in packages:
            taken[module.rpartition(".")[2]].add(name)
    return taken


def seen(supplies: Supplies, run: Run, sources: dict[str, str]) -> str:
    """The module that students write, or nothing if no run shows it. `sources` are by place."""
    solution, own = supplies.solution, definitions(supplies.solution.tree)
    files = [Test(place, "", source, ("start",)) for place, source in sources.items()]
    # A listing stops at the first statement that fails. A run, even of no test, goes on.
    loaded = _spied_on(supplies, run, [*files, *(replace(file, id="none") for file in files)])
    if not any(names & own for names in _taken(loaded).values()):
        tests = [
            replace(file, id=test)
            for file, listing in zip(files, loaded, strict=False)
            for each in listing.observations
            for test, *_ in values.decode(each.value or "[]")[:_MOST_TESTS]
        ]
        loaded += _spied_on(supplies, run, tests)
    taken = _taken(loaded)
    if solution.path.stem in taken:  # Then a helper that shares a name with it is no rival.
        taken = {name: each for name, each in taken.items() if "" in each and each & own}
        if not taken:
            return solution.path.stem
    ranks = {module: (len(names & own), len(names)) for module, names in taken.items()}
    best = sorted(module for module in ranks if ranks[module] == max(ranks.values()))
    if len(best) > 1:
        raise InputError(
            f"{shown(supplies.course.tests[0])}: cannot tell which module students write: "
            f"{listed(best)}. An exercise grades one. Give --reference a copy of "
            f"{solution.path.name} with that name, such as {best[0]}.py."
        )
    return best[0] if best else ""


def assumed(supplies: Supplies) -> str:
    """The solution's own name, unless the tests take its names from a module such as `queue`."""
    for tests in supplies.course.tests:
        for each in imports(tree_of(tests)):
            is_standard = ".".join(each.parts) in sys.stdlib_module_names
            if (
                is_standard
                and each.names
                and set(each.names) <= definitions(supplies.solution.tree)
            ):
                return each.parts[0]
    return supplies.solution.path.stem


def refuse_use_of_solution(supplies: Supplies) -> None:
    """Refuse tests that need the solution under its own name, beside the students' module."""
    stem = supplies.solution.path.stem
    for tests in supplies.course.tests if supplies.module != stem else ():
        tree = tree_of(tests)
        blocks = (node for node in ast.walk(tree) if isinstance(node, ast.Try | ast.If))
        optional = [each for block in blocks for each in imports(block)]
        for each in imports(tree):
            if stem in each.parts[-1:] and each not in optional:
                raise InputError(
                    f"{shown(tests)}:{each.line}: the tests import your solution as well as "
                    f"`{supplies.module}`, and students' code could read it there. Write the "
                    "expected values into the tests, or use `call:` cases, which compare with "
                    "your solution safely."
                )
