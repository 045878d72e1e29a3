"""Plan an exercise from a test file, and try it on the solution before anything is written."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from grader.authoring.fixtures import editing
from grader.authoring.init import scaffold
from grader.authoring.init.from_tests import naming
from grader.authoring.init.from_tests.course import Course
from grader.authoring.init.from_tests.gathering import Gatherer
from grader.authoring.init.scaffold import DryRun
from grader.authoring.init.supplies import Supplies
from grader.common.errors import InputError
from grader.common.files import read_bytes, shown
from grader.exercise.solution import reference, syntax
from grader.protocol.job import Job, Outcome, Run

GROUP = "tests"
_MOST_ROUNDS = 8
"""Each run finds only the first file that a test lacks."""
_SCORING_MARKS = ("weight", "points", "visibility")
"""Decorators that tell other graders how to score or show a test."""


@dataclass
class TestFilePlan:
    """A new exercise, before it is written."""

    tests: Path
    place: str
    """Where the test file goes in the exercise."""
    module: str
    """What the tests call the students' file, without `.py`."""
    supplies: Supplies
    withheld: set[Path]
    """Files that the tests mention, but that look like a solution."""
    ignored_marks: list[str]
    dry_run: DryRun = field(default_factory=DryRun)

    def contents(self) -> dict[str, bytes]:
        settings, file_name = [], f"{self.module}.py"
        if file_name != self.supplies.solution.path.name:
            settings.append(f"title: {editing.scalar(self.module)}")
            settings.append(f"file_name: {editing.scalar(file_name)}")
        return {
            **scaffold.base_files(self.supplies, settings),
            self.place: read_bytes(self.tests),
            f"fixtures/{GROUP}.yaml": f"points: 10\ntests: {editing.scalar(self.place)}\n".encode(),
        }


def _files_not_found(outcome: Outcome) -> Iterator[str]:
    errors = [seen.error for each in outcome.transcripts for seen in each.observations]
    errors += [each.cause for each in outcome.loading.notes]
    for error in filter(None, errors):
        if error.fields.get("exception") == "FileNotFoundError":
            yield from re.findall(r"directory: '(.+?)'", error.fields["message"])


def _try(plan: TestFilePlan, run: Run) -> list[str]:
    """Give the plan a dry run, and return the files that the run could not find."""
    missing: set[str] = set()

    def watched(job: Job) -> Outcome:
        outcome = run(job)
        missing.update(_files_not_found(outcome))
        return outcome

    solution = plan.supplies.solution.path
    originals = {plan.place: plan.tests, f"reference/{solution.name}": solution}
    plan.dry_run = scaffold.dry_run(plan.contents(), watched, originals)
    return sorted(missing)


def _scoring_marks(tree: ast.Module) -> list[str]:
    decorators = (d for node in ast.walk(tree) for d in getattr(node, "decorator_list", ()))
    names = {ast.unparse(getattr(each, "func", each)).rpartition(".")[2] for each in decorators}
    return [mark for mark in _SCORING_MARKS if mark in names]


def make(solution_path: Path, tests: Path, run: Run) -> TestFilePlan:
    if tests.is_dir() or tests.suffix != ".py":
        raise InputError(f"{shown(tests)} is not a .py file. Give one unittest or pytest file.")
    solution = reference.read(solution_path)
    _, tree = syntax.parse(tests, read_bytes(tests))
    if tests.samefile(solution_path):
        raise InputError(
            f"{shown(tests)} is both the solution and the tests, which run beside students' "
            "code. Move the tests to a file of their own that imports the solution."
        )
    course = Course(tests, solution_path)
    module = naming.module(course, solution)
    gatherer = Gatherer(course, solution, module)
    gatherer.gather()
    place = course.place(course.tests, tests.name)
    marks = _scoring_marks(tree)
    plan = TestFilePlan(tests, place, module, gatherer.supplies, gatherer.withheld, marks)
    missing = _try(plan, run)
    for _ in range(_MOST_ROUNDS):
        if not [name for name in missing if gatherer.add_missing(name)]:
            break
        missing = _try(plan, run)
    if plan.dry_run.faults:
        raise InputError(*plan.dry_run.faults)
    return plan
