"""What `grader init` prints."""

from collections.abc import Iterator
from pathlib import Path

from grader.authoring.init.from_doctests.drafting import checks
from grader.authoring.init.from_doctests.finding import Remark
from grader.authoring.init.from_doctests.planning import FIRST_GROUP, DoctestPlan, loosened
from grader.authoring.init.from_tests.planning import TestFilePlan
from grader.authoring.init.supplies import Supplies
from grader.common.files import shown
from grader.common.text import counted, listed, shorten


def _about_doctests(plan: DoctestPlan, verb: str, remarks: list[Remark]) -> Iterator[str]:
    path = shown(plan.supplies.solution.path)
    for each in sorted(dict.fromkeys(remarks), key=lambda each: each.line):
        source = shorten(" ".join(each.source.split()), 60)
        yield f"Warning: {path}:{each.line}: {verb} {source}: {each.reason}."


def _about_files(needs: Supplies, starter: Path | None) -> Iterator[str]:
    if needs.given:
        yield f"Every submission gets these, under `files:`: {', '.join(sorted(needs.given))}."
    if needs.private:
        yield (
            f"Only the reference gets {', '.join(sorted(needs.private))}. If students import one "
            "too, move it from reference/ to beside config.yaml, and list it under `files:`."
        )
    if needs.packages:
        yield f"Students may import these, under `packages:`: {', '.join(needs.packages)}."
    if not starter:
        yield (
            "Without --starter FILE, any code that you handed out can earn points, "
            "and can get honest students flagged as copies."
        )
    for name in sorted(needs.clashes):
        yield f"Warning: {name} was not copied, as an exercise uses that name itself. Rename it."


def _next_step(plan: DoctestPlan) -> Iterator[str]:
    main, add = plan.supplies.solution.main, f"grader fixtures add --group {FIRST_GROUP}"
    if main and main.signature:
        yield f'From there, add cases with: {add} --call "{main.name}(...)"'
    elif plan.groups:
        yield "From there, add cases to the files in fixtures/, and run: grader fixtures check"
    else:
        yield "From there, add a run of the program, with its typed lines and any --argv:"
        yield f'  {add} --stdin "25\\n10"'
        for name in plan.untested[:1]:
            yield f'Or add a call: {add} --call "{name}(...)"'


def of_doctests(plan: DoctestPlan, folder: Path) -> Iterator[str]:
    cases = counted(len(plan.drafts), "case")
    yield f"Started an exercise in {folder}, with {cases} from the doctests."
    for group, drafts in plan.groups.items():
        yield f"  {group}: {counted(len(drafts), 'case')}, checks: {', '.join(checks(drafts))}"
    yield from _about_files(plan.supplies, plan.starter)
    yield from _about_doctests(plan, "left out", plan.left_out)
    yield from _about_doctests(plan, "took", loosened(plan))
    if plan.handed_out:
        yield f"Doctests of the starter's own code earn nothing: {listed(plan.handed_out)}."
    if plan.not_asked_for:
        yield f"--function leaves out the doctests of {listed(plan.not_asked_for)}."
    if plan.groups and plan.untested:
        yield f"No case uses {listed(plan.untested)} directly."
    yield from _next_step(plan)


def of_test_file(plan: TestFilePlan, folder: Path) -> Iterator[str]:
    tests = counted(plan.dry_run.case_count, "test")
    if len(plan.groups) == 1:
        yield f"Started an exercise in {folder}, with {tests} from {shown(plan.groups[0].tests)}."
    else:
        yield f"Started an exercise in {folder}, with {tests} in these groups:"
        yield from (f"  {group.name}: {shown(group.tests)}" for group in plan.groups)
    if plan.is_assumed:
        yield plan.assumption
    else:
        yield f"The tests import each student's file as {plan.module}.py."
    yield from _about_files(plan.supplies, plan.starter)
    if handed_out := [name for group in plan.groups for name in group.handed_out]:
        yield f"Tests of the starter's own code earn nothing: {listed(handed_out)}."
    yield from (f"Warning: {each}" for each in plan.dry_run.warnings)
    for path in plan.passed_over:
        yield f"Warning: {shown(path)} is left out, as pytest passes it over. Name it with --tests."
    for path in sorted(plan.withheld):
        yield f"Warning: {shown(path)} was not copied, as it looks like a solution."
    yield from plan.marks.messages()
    yield "These tests run beside each student's code, so code written to cheat can read them."
    yield "From there, run: grader grade PATH"
