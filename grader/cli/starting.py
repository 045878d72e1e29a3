"""`grader init`."""

from argparse import Namespace
from collections.abc import Iterator

from grader.authoring.init import starting
from grader.authoring.init.from_doctests.finding import Remark
from grader.authoring.init.from_tests import planning
from grader.authoring.init.from_tests.planning import Adoption
from grader.authoring.init.starting import FIRST_GROUP, Start
from grader.authoring.init.supplies import Supplies
from grader.cli import running
from grader.cli.terminal import say
from grader.common.errors import InputError
from grader.common.files import shown
from grader.common.text import counted, listed, shorten


def _about_doctests(start: Start, verb: str, remarks: list[Remark]) -> Iterator[str]:
    for each in sorted(dict.fromkeys(remarks), key=lambda each: each.line):
        source = shorten(" ".join(each.source.split()), 60)
        yield f"Warning: {shown(start.solution.path)}:{each.line}: {verb} {source}: {each.reason}."


def _about_files(needs: Supplies) -> Iterator[str]:
    if needs.given:
        yield f"Every submission gets these, under `files:`: {', '.join(sorted(needs.given))}."
    if needs.private:
        yield (
            f"Only the reference gets {', '.join(sorted(needs.private))}. If students import one "
            "too, move it from reference/ to beside config.yaml, and list it under `files:`."
        )
    if needs.packages:
        yield f"Students may import these, under `packages:`: {', '.join(needs.packages)}."
    for name in sorted(needs.clashes):
        yield f"Warning: {name} was not copied, as an exercise uses that name itself. Rename it."


def _next_step(start: Start) -> Iterator[str]:
    if start.solution.main and start.solution.main.signature:
        yield (
            "From there, add cases with: "
            f"grader fixtures add --group {FIRST_GROUP} --call '{start.function}(...)'"
        )
    elif start.groups:
        yield "From there, add cases to the files in fixtures/, and run: grader fixtures check"
    else:
        yield f"Write cases under `cases:` in fixtures/{FIRST_GROUP}.yaml, such as:"
        yield '  - stdin: "25\\n10\\n"    # runs the file as a program, with these lines typed'
        for name in start.untested[:1]:
            yield f"  - call: {name}(...)"
        yield "Then, from that folder, run: grader fixtures check"


def _account(start: Start) -> Iterator[str]:
    for group, drafts in start.groups.items():
        checks = ", ".join(starting.checks(drafts))
        yield f"  {group}: {counted(len(drafts), 'case')}, checks: {checks}"
    yield from _about_files(start.supplies)
    yield from _about_doctests(start, "left out", start.left_out)
    yield from _about_doctests(start, "took", starting.loosened(start))
    if start.not_asked_for:
        yield f"--function leaves out the doctests of {listed(start.not_asked_for)}."
    if start.groups and start.untested:
        yield f"No case uses {listed(start.untested)} directly."
    yield from _next_step(start)


def _about_tests(adoption: Adoption) -> Iterator[str]:
    yield f"The tests import each student's file as {adoption.file_name}."
    yield from _about_files(adoption.supplies)
    yield from (f"Warning: {each}" for each in adoption.warnings)
    for path in sorted(adoption.withheld):
        yield f"Warning: {shown(path)} was not copied, as it looks like a solution."
    if marks := adoption.ignored_marks:
        yield (
            f"Warning: {', '.join('@' + mark for mark in marks)} will have no effect. Each test "
            "counts the same, and is shown to students. To weigh or "
            "hide some, move them to a file and a group of their own."
        )
    yield "These tests run beside each student's code, so code written to cheat can read them."
    yield "From there, run: grader grade PATH"


def _adopt(options: Namespace) -> int:
    if options.function:
        raise InputError("The tests say which functions students write. Leave out --function.")
    with running.teachers_runner() as runner:
        adoption = planning.plan(options.reference, options.tests, runner.run)
    starting.create(options.folder, planning.contents(adoption))
    say(
        f"Started an exercise in {options.folder}, with {counted(adoption.taken, 'test')} "
        f"from {shown(options.tests)}.",
        *_about_tests(adoption),
    )
    return 0


def init(options: Namespace) -> int:
    folder = options.folder
    if options.reference is None:
        if options.function or options.tests:
            option = "--tests" if options.tests else "--function"
            raise InputError(f"{option} needs --reference, the file that holds your solution.")
        starting.create(folder, starting.built_in_files())
        say(f"Copied the built-in exercise to {folder}. From there, run: grader grade PATH")
        return 0
    if options.tests:
        return _adopt(options)
    with running.teachers_runner() as runner:
        start = starting.plan(options.reference, options.function or [], runner.run)
    starting.create(folder, starting.contents(start))
    cases = counted(len(start.drafts), "case")
    say(f"Started an exercise in {folder}, with {cases} from the doctests.", *_account(start))
    return 0
