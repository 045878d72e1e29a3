"""Put the exercise together, and try it on the solution before anything is written."""

import ast
import re
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from grader.authoring.fixtures import editing
from grader.authoring.init import starting
from grader.authoring.init.from_tests import naming
from grader.authoring.init.from_tests.course import Course
from grader.authoring.init.from_tests.gathering import Gatherer
from grader.authoring.init.supplies import Supplies
from grader.common.errors import InputError
from grader.common.files import read_bytes, shown
from grader.exercise import config
from grader.exercise.document import Faults
from grader.exercise.solution import reference, syntax
from grader.exercise.solution.reference import Reference
from grader.pipeline import answering
from grader.protocol.job import Job, Outcome, Run
from grader.reports.wording import say

GROUP = "tests"
_MOST_ROUNDS = 8
"""Each run finds only the first file that a test lacks."""
_SCORING_MARKS = ("weight", "points", "visibility")
"""Decorators that tell other graders how to score or show a test."""


@dataclass
class Adoption:
    solution: Reference
    tests: Path
    place: str
    """Where the test file goes in the exercise."""
    module: str
    """What the tests call the students' file, without `.py`."""
    supplies: Supplies
    withheld: set[Path]
    """Files that the tests mention, but that look like a solution."""
    ignored_marks: list[str]
    taken: int = 0
    warnings: list[str] = field(default_factory=list)
    """Among them, why each test that is not graded is left out."""

    @property
    def file_name(self) -> str:
        return f"{self.module}.py"


def contents(adoption: Adoption) -> dict[str, bytes]:
    settings = []
    if adoption.file_name != adoption.solution.path.name:
        settings = [
            f"title: {editing.scalar(adoption.module)}",
            f"file_name: {editing.scalar(adoption.file_name)}",
        ]
    copy = adoption.place
    return {
        **starting.around(adoption.solution, adoption.supplies, settings),
        copy: read_bytes(adoption.tests),
        f"fixtures/{GROUP}.yaml": f"points: 10\ntests: {editing.scalar(copy)}\n".encode(),
    }


def _files_not_found(outcome: Outcome) -> Iterator[str]:
    errors = [seen.error for each in outcome.transcripts for seen in each.observations]
    errors += [each.cause for each in outcome.loading.notes]
    for error in filter(None, errors):
        if error.fields.get("exception") == "FileNotFoundError":
            yield from re.findall(r"directory: '(.+?)'", error.fields["message"])


def _try(adoption: Adoption, run: Run) -> tuple[list[str], set[str]]:
    """Count the tests that are taken. Returns the faults, and the files that were not found."""
    faults, missing = Faults(), set[str]()

    def watched(job: Job) -> Outcome:
        outcome = run(job)
        missing.update(_files_not_found(outcome))
        return outcome

    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        starting.create(folder, contents(adoption))
        originals = {
            shown(folder / adoption.place): shown(adoption.tests),
            shown(folder / "reference" / adoption.solution.path.name): shown(
                adoption.solution.path
            ),
            shown(folder / "config.yaml").removesuffix("config.yaml"): "",
        }

        def in_the_course(message: str) -> str:
            for copy, original in originals.items():
                message = message.replace(copy, original)
            return message

        with faults.collect():
            key = answering.examine(config.load(folder), watched, faults)
            adoption.taken = len(key.cases)
            adoption.warnings = [in_the_course(say(doubt)) for doubt in key.doubts]
    return list(map(in_the_course, faults)), missing


def _scoring_marks(tree: ast.Module) -> list[str]:
    decorators = (d for node in ast.walk(tree) for d in getattr(node, "decorator_list", ()))
    names = {ast.unparse(getattr(each, "func", each)).rpartition(".")[2] for each in decorators}
    return [mark for mark in _SCORING_MARKS if mark in names]


def plan(solution_path: Path, tests: Path, run: Run) -> Adoption:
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
    marks = _scoring_marks(tree)
    place = course.place(course.tests, tests.name)
    adoption = Adoption(solution, tests, place, module, gatherer.supplies, gatherer.withheld, marks)
    faults, missing = _try(adoption, run)
    for _ in range(_MOST_ROUNDS):
        if not [name for name in sorted(missing) if gatherer.add_missing(name)]:
            break
        faults, missing = _try(adoption, run)
    if faults:
        raise InputError(*faults)
    return adoption
