"""Plan an exercise from test files, and try it on the solution before anything is written."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader.authoring.fixtures import editing
from grader.authoring.init import handed_out, scaffold
from grader.authoring.init.from_tests import finding, naming, scoring_marks
from grader.authoring.init.from_tests.course import Course, with_one_top
from grader.authoring.init.from_tests.gathering import Gatherer
from grader.authoring.init.scaffold import DryRun
from grader.authoring.init.supplies import Supplies
from grader.common.errors import InputError
from grader.common.files import read_bytes, shown
from grader.common.notes import Note, note
from grader.exercise.solution import reference, syntax
from grader.judging.kinds import Objection
from grader.protocol.job import Job, Outcome, Run
from grader.reports.wording import say

_MOST_ROUNDS = 8
"""Each run finds only the first file that a test lacks."""
_MOST_NAMES = 6
"""How many names are tried for the students' module."""


@dataclass
class TestGroup:
    """A test file, and the group that it becomes."""

    name: str
    tests: Path
    place: str
    """Where the test file goes in the exercise."""
    tree: ast.Module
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
    starter: Path | None
    passed_over: list[Path] = field(default_factory=list)
    """Files in a given folder that define tests, but that pytest does not find there."""
    is_assumed: bool = False
    """Nothing showed what the tests call the students' file."""
    dry_run: DryRun = field(default_factory=DryRun)
    errors: list[Note] = field(default_factory=list)
    """What went wrong in the dry run's tests."""

    @property
    def marks(self) -> scoring_marks.ScoringMarks:
        return scoring_marks.read([group.tree for group in self.groups], self.supplies.given)

    @property
    def assumption(self) -> str:
        return (
            f"No import names the students' file, so it is assumed to be {self.module}.py. "
            "If the tests load another, give --reference a copy of your solution with that name."
        )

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


def _errors(outcome: Outcome) -> list[Note]:
    errors = [seen.error for each in outcome.transcripts for seen in each.observations]
    errors += [each.cause for each in outcome.loading.notes]
    return list(filter(None, errors))


def _files_not_found(errors: list[Note]) -> Iterator[str]:
    for error in errors:
        if error.fields.get("exception") == "FileNotFoundError":
            yield from re.findall(r"directory: '(.+?)'", error.fields["message"])


def _try(plan: TestFilePlan, run: Run) -> None:
    """Give the plan a dry run."""
    plan.errors = []

    def watched(job: Job) -> Outcome:
        outcome = run(job)
        plan.errors += _errors(outcome)
        return outcome

    solution = plan.supplies.solution.path
    originals = {group.place: group.tests for group in plan.groups}
    originals[f"reference/{solution.name}"] = solution
    plan.dry_run = scaffold.dry_run(plan.contents(), watched, originals)


def _supplied(plan: TestFilePlan, courses: list[Course], module: str, run: Run) -> TestFilePlan:
    """The plan for a students' module of this name, with all that it needs, after a dry run."""
    gatherer = Gatherer(courses, plan.supplies.solution, module)
    plan = replace(plan, module=module, supplies=gatherer.supplies, withheld=gatherer.withheld)
    try:
        gatherer.gather()
        if plan.starter:
            handed_out.take_starter(gatherer.supplies, plan.starter)
    except InputError as error:
        return replace(plan, dry_run=DryRun(list(error.args)))
    _try(plan, run)
    for _ in range(_MOST_ROUNDS):
        if not [name for name in _files_not_found(plan.errors) if gatherer.add_missing(name)]:
            break
        _try(plan, run)
    return plan


def _named(plan: TestFilePlan, courses: list[Course], run: Run) -> TestFilePlan:
    """Supply the plan under the name that the tests import.

    If no import shows it, it is the solution's own, unless more tests pass under another.
    """
    solution = plan.supplies.solution
    if module := naming.module(courses, solution):
        return _supplied(plan, courses, module, run)
    best = _supplied(replace(plan, is_assumed=True), courses, solution.path.stem, run)
    for name in naming.candidates(courses, best.errors)[:_MOST_NAMES]:
        if not best.errors and not best.dry_run.faults:
            break
        other = _supplied(plan, courses, name, run)
        if other.dry_run.case_count > best.dry_run.case_count:
            best = other
    return best


def _finds_no_tests(plan: TestFilePlan, tests: Path) -> bool:
    return say(note(Objection.NO_TESTS, f"{shown(tests)}:1")) in plan.dry_run.faults


def make(
    solution_path: Path, given: Sequence[Path], run: Run, starter: Path | None
) -> TestFilePlan:
    """Plan an exercise with a group for each test file that is `given`, or is in a given folder."""
    files = finding.groups(given)
    solution = reference.read(solution_path)
    for tests in filter(solution_path.samefile, files.values()):
        raise InputError(
            f"{shown(tests)} is both the solution and the tests, which run beside students' "
            "code. Move the tests to a file of their own that imports the solution."
        )
    courses = with_one_top(files.values(), solution_path)
    groups = [
        TestGroup(
            name,
            tests,
            course.place(course.tests, tests.name),
            syntax.parse(tests, read_bytes(tests))[1],
        )
        for (name, tests), course in zip(files.items(), courses, strict=True)
    ]
    plan = TestFilePlan(groups, "", Supplies(solution, {}), set(), starter)
    plan = _named(plan, courses, run)
    # A folder may hold a helper such as test_utils.py.
    real = [path for path in files.values() if path in given or not _finds_no_tests(plan, path)]
    if 0 < len(real) < len(files):
        plan = make(solution_path, real, run, starter)
    elif (cases := plan.dry_run.handed_out) and not plan.dry_run.faults:
        for group in groups:
            file = f"{shown(group.tests)}:"
            group.handed_out = [case.name for case in cases if case.place.startswith(file)]
        _try(plan, run)
    plan.passed_over = finding.passed_over(given, [solution_path, *real])
    if plan.dry_run.faults and plan.is_assumed:
        plan.dry_run.faults.append(plan.assumption)
    if plan.dry_run.faults:
        raise InputError(*plan.dry_run.faults)
    return plan
