"""Plan an exercise from test files, and try it on the solution before anything is written."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from grader.authoring.fixtures import editing
from grader.authoring.init import handed_out, scaffold
from grader.authoring.init.from_tests import finding, naming, scoring_marks
from grader.authoring.init.from_tests.course import with_one_top
from grader.authoring.init.from_tests.gathering import Gatherer
from grader.authoring.init.scaffold import DryRun
from grader.authoring.init.supplies import Supplies
from grader.common.errors import InputError
from grader.common.files import read_bytes, shown
from grader.exercise.solution import reference, syntax
from grader.protocol.job import Job, Outcome, Run

_MOST_ROUNDS = 8
"""Each run finds only the first file that a test lacks."""


@dataclass
class TestGroup:
    """A test file, and the group that it becomes."""

    name: str
    tests: Path
    place: str
    """Where the test file goes in the exercise."""
    handed_out: list[str] = field(default_factory=list)
    """The tests of code that the starter has."""

    def contents(self, scoring: str) -> dict[str, bytes]:
        settings = f"{scoring}tests: {editing.scalar(self.place)}\n"
        if self.handed_out:
            settings += "handed_out:\n"
            settings += "".join(f"  - {editing.scalar(name)}\n" for name in self.handed_out)
        return {self.place: read_bytes(self.tests), f"fixtures/{self.name}.yaml": settings.encode()}


@dataclass
class TestFilePlan:
    """A new exercise, before it is written."""

    groups: list[TestGroup]
    module: str
    """What the tests call the students' file, without `.py`."""
    supplies: Supplies
    withheld: set[Path]
    """Files that the tests mention, but that look like a solution."""
    marks: scoring_marks.ScoringMarks
    starter: Path | None
    dry_run: DryRun = field(default_factory=DryRun)

    def contents(self) -> dict[str, bytes]:
        settings, file_name = [], f"{self.module}.py"
        if file_name != self.supplies.solution.path.name:
            settings.append(f"title: {editing.scalar(self.module)}")
            settings.append(f"file_name: {editing.scalar(file_name)}")
        if self.marks.has_weights:
            settings.append("cap_percent: 100")
        contents = scaffold.base_files(self.supplies, settings, self.starter)
        for group in self.groups:
            contents |= group.contents(self.marks.group_settings)
        return contents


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
    originals = {group.place: group.tests for group in plan.groups}
    originals[f"reference/{solution.name}"] = solution
    plan.dry_run = scaffold.dry_run(plan.contents(), watched, originals)
    return sorted(missing)


def make(
    solution_path: Path, given: Sequence[Path], run: Run, starter: Path | None
) -> TestFilePlan:
    """Plan an exercise with a group for each test file that is `given`, or is in a given folder."""
    files = finding.groups(given)
    solution = reference.read(solution_path)
    trees = [syntax.parse(tests, read_bytes(tests))[1] for tests in files.values()]
    for tests in filter(solution_path.samefile, files.values()):
        raise InputError(
            f"{shown(tests)} is both the solution and the tests, which run beside students' "
            "code. Move the tests to a file of their own that imports the solution."
        )
    courses = with_one_top(files.values(), solution_path)
    module = naming.module(courses, solution)
    gatherer = Gatherer(courses, solution, module)
    gatherer.gather()
    if starter:
        handed_out.take_starter(gatherer.supplies, starter)
    groups = [
        TestGroup(name, tests, course.place(course.tests, tests.name))
        for (name, tests), course in zip(files.items(), courses, strict=True)
    ]
    marks = scoring_marks.read(trees, gatherer.supplies.given)
    plan = TestFilePlan(groups, module, gatherer.supplies, gatherer.withheld, marks, starter)
    missing = _try(plan, run)
    for _ in range(_MOST_ROUNDS):
        if not [name for name in missing if gatherer.add_missing(name)]:
            break
        missing = _try(plan, run)
    if (cases := plan.dry_run.handed_out) and not plan.dry_run.faults:
        for group in groups:
            file = f"{shown(group.tests)}:"
            group.handed_out = [case.name for case in cases if case.place.startswith(file)]
        _try(plan, run)
    if plan.dry_run.faults:
        raise InputError(*plan.dry_run.faults)
    return plan
