"""Plan an exercise from test files, and try it on the solution before anything is written."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from grader.authoring.fixtures.editing import scalar
from grader.authoring.init import scaffold
from grader.authoring.init.from_tests import course as courses
from grader.authoring.init.from_tests import naming
from grader.authoring.init.from_tests.scoring_marks import ScoringMarks
from grader.authoring.init.scaffold import DryRun
from grader.authoring.init.supplies import Supplies
from grader.common.errors import InputError
from grader.common.files import read_bytes, shown
from grader.common.notes import note
from grader.common.text import counted, listed
from grader.exercise.solution import parsing, reference
from grader.judging.kinds import Objection
from grader.protocol.job import Run
from grader.reports.wording import say


@dataclass
class TestFilePlan:
    """A new exercise, before it is written."""

    groups: dict[str, Path]
    """Each group's test file."""
    places: dict[Path, str]
    """Where each test file goes in the exercise."""
    supplies: Supplies
    is_assumed: bool
    """No run showed what the tests call the students' file."""
    handed_out: dict[Path, list[str]] = field(default_factory=dict)
    """Each file's tests of code that the starter has."""
    dry_run: DryRun = field(default_factory=DryRun)

    def _marks_in(self, *tests: Path) -> ScoringMarks:
        modules = (data for name, data in self.supplies.given.items() if name.endswith(".py"))
        return ScoringMarks([*map(read_bytes, tests), *modules])

    @property
    def marks(self) -> ScoringMarks:
        return self._marks_in(*self.places)

    def contents(self) -> dict[str, bytes]:
        settings, module, marks = [], self.supplies.module, self.marks
        if module != self.supplies.solution.path.stem:
            settings += [f"title: {scalar(module)}", f"file_name: {scalar(f'{module}.py')}"]
        if marks.has_weights:
            settings.append("cap_percent: 100")
        contents = self.supplies.files(settings)
        for name, tests in self.groups.items():
            group = "" if marks.has_weights else "points: 10\n"
            group += "decorators: true\n" if marks.is_gradescope else ""
            group += f"tests: {scalar(self.places[tests])}\n"
            if names := self.handed_out.get(tests):
                group += "handed_out:\n" + "".join(f"  - {scalar(each)}\n" for each in names)
            contents[self.places[tests]] = read_bytes(tests)
            contents[f"fixtures/{name}.yaml"] = group.encode()
        return contents

    def try_out(self, run: Run) -> None:
        """Make a dry run, and another if the first found data files that are needed."""
        count, originals = len(self.supplies.given), {at: path for path, at in self.places.items()}
        self.dry_run = scaffold.dry_run(self.contents(), self.supplies, run, originals)
        if len(self.supplies.given) > count:
            self.try_out(run)

    @property
    def about_name(self) -> str:
        if not self.is_assumed:
            return f"The tests import each student's file as {self.supplies.module}.py."
        return (
            f"The tests were not seen to load the students' file, so it is assumed to be "
            f"{self.supplies.module}.py. If they load another, give --reference a copy of your "
            "solution with that name."
        )

    def messages(self, folder: Path) -> Iterator[str]:
        started = (
            f"Started an exercise in {folder}, with {counted(self.dry_run.case_count, 'test')}"
        )
        if len(self.groups) == 1:
            yield f"{started} from {shown(*self.places)}."
        else:
            yield f"{started} in these groups:"
            yield from (f"  {name}: {shown(tests)}" for name, tests in self.groups.items())
        yield self.about_name
        yield from self.supplies.messages()
        if handed_out := [name for names in self.handed_out.values() for name in names]:
            yield f"Tests of the starter's own code earn nothing: {listed(handed_out)}."
        yield from (f"Warning: {each}" for each in self.dry_run.warnings)
        marks = self.marks
        yield from marks.messages()
        for name, tests in self.groups.items():
            if marks.has_weights and not self._marks_in(tests).has_weights:
                yield (
                    f"Warning: {shown(tests)} has no @weight, so it is worth nothing. To count "
                    f"it, add a line such as `points: 10` to fixtures/{name}.yaml."
                )
        yield "These tests run beside each student's code, so code written to cheat can read them."
        yield "From there, run: grader grade PATH"


def make(path: Path, given: Sequence[Path], run: Run, starter: Path | None) -> TestFilePlan:
    """Plan an exercise with a group for each test file that is `given`, or is in a given folder."""
    groups, solution = courses.groups(given), reference.read(path)
    files = list(groups.values())
    for tests in filter(path.samefile, files):
        raise InputError(
            f"{shown(tests)} is both the solution and the tests, which run beside students' "
            "code. Move the tests to a file of their own that imports the solution."
        )
    course = courses.read(files, path)
    places = {f: course.place(at, f.name) for f, at in zip(files, course.tests, strict=True)}
    sources = {places[tests]: parsing.parse(tests, read_bytes(tests))[0] for tests in files}
    unnamed = courses.gather(course, solution, path.stem)
    seen = naming.seen(unnamed, run, sources)
    supplies = courses.gather(course, solution, seen or naming.assumed(unnamed))
    naming.refuse_use_of_solution(supplies)
    if starter:
        supplies.take_starter(starter)
    plan = TestFilePlan(groups, places, supplies, is_assumed=not seen)
    plan.try_out(run)
    # A folder may hold a helper such as test_utils.py.
    empty = [
        f for f in files if say(note(Objection.NO_TESTS, f"{shown(f)}:1")) in plan.dry_run.faults
    ]
    real = [tests for tests in files if tests in given or tests not in empty]
    if 0 < len(real) < len(files):
        plan = make(path, real, run, starter)
    elif (cases := plan.dry_run.handed_out) and not plan.dry_run.faults:
        for tests in files:
            plan.handed_out[tests] = [
                c.name for c in cases if c.place.startswith(f"{shown(tests)}:")
            ]
        plan.try_out(run)
    plan.dry_run.faults += [
        f"`{name}` is neither installed nor in the course's folder. Put it beside the tests, "
        f"or run: pip install {name.replace('_', '-')}"
        for name in sorted(plan.supplies.missing_packages)
    ]
    if faults := plan.dry_run.faults:
        raise InputError(*faults, *([plan.about_name] if plan.is_assumed else []))
    for tests in courses.passed_over(given, [path, *real]):
        plan.dry_run.warnings.append(
            f"{shown(tests)} is left out, as pytest passes it over. Name it with --tests."
        )
    return plan
