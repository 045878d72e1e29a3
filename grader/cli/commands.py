"""A function for each command. It returns the exit code, or nothing for 0.

Each imports for itself what the others do not need, so that it starts quickly.
"""

import gc
from argparse import Namespace
from contextlib import closing
from dataclasses import fields

from grader.cli.terminal import complain, say
from grader.common.errors import InputError
from grader.exercise import config, exercise
from grader.exercise.document import Faults
from grader.intake.submission import read_one
from grader.judging.grades import Status
from grader.pipeline import answering
from grader.reports import wording
from grader.runner import sandboxes
from grader.runner.local import Runner


def _check_confinement(options: Namespace) -> None:
    sandboxes.check_choice(options.unconfined, options.sandbox)
    if options.unconfined:
        complain(f"Warning: {sandboxes.UNCONFINED_WARNING}")


def _runner(options: Namespace) -> closing[Runner]:
    _check_confinement(options)
    return closing(Runner(sandboxes.choose(options.unconfined, options.sandbox)))


def _teachers_runner() -> closing[Runner]:
    """A runner for the teacher's own code alone, which works on every platform."""
    return closing(Runner(sandboxes.for_own_code()))


def grade(options: Namespace) -> int:
    from grader.pipeline import grading
    from grader.reports.terminal import summary

    gc.set_threshold(20_000)  # A class's results only pile up, so collecting often finds nothing.
    _check_confinement(options)
    asked = {each.name: getattr(options, each.name) for each in fields(grading.GradeOptions)}
    report, folder = grading.grade(grading.GradeOptions(**asked))
    assert folder is not None
    say(*summary.lines(report, folder))
    return int(any(each.status is Status.GRADER_ERROR for each in report.grades))


def check(options: Namespace) -> int:
    from grader.explaining.investigator import Investigator
    from grader.explaining.repair.mender import Mender
    from grader.pipeline.marking import Marker
    from grader.reports.terminal import score_text

    settings = config.load(options.config)
    submission = read_one(options.path, settings.files)
    with _runner(options) as runner:
        key = answering.load(settings, runner.run)
        mender = Mender(key, runner.run) if options.fixes else None
        result = Marker(key, runner.run, Investigator, mender).mark(submission)
        if mender:
            result = mender.borrow(result, mender.lenders(), {})
    say(*score_text.lines(key, result))
    return int(result.status is not Status.GRADED or bool(result.failed_cases))


def export(options: Namespace) -> None:
    from grader.gradebooks import export as gradebooks

    account = gradebooks.export(
        options.results,
        options.output,
        gradebook=options.gradebook,
        headings=options.column or [],
        points=options.points,
        overwrite=options.overwrite,
        zeros=options.zero_missing,
    )
    say(*map(wording.say, account))


def trace(options: Namespace) -> None:
    from grader.authoring.fixtures.typed import typed_call

    bare = exercise.read(config.load(options.config), Faults())
    names, origin = bare.reference.parameters, bare.config.origin
    if not bare.config.function:
        raise InputError(
            f"{origin}: `grader trace` shows one function at work, and this exercise "
            "names none. Name it under `function:`."
        )
    if "trace" not in bare.hooks:
        raise InputError(f"{origin}: this exercise has no `trace` hook. Add one to its hooks.")
    if len(options.arguments) != len(names):
        raise InputError(f"Give each argument: grader trace {' '.join(names).upper()}")
    call = typed_call(bare, dict(zip(names, options.arguments, strict=True)))
    bare.hooks.call("trace", *bare.by_position(call))


def init(options: Namespace) -> None:
    from grader.authoring.init import scaffold
    from grader.authoring.init.from_doctests import doctest_plan
    from grader.authoring.init.from_tests import pytest_plan

    folder = options.folder
    if options.reference is None:
        for name in ("tests", "function", "starter"):
            if getattr(options, name):
                raise InputError(f"--{name} needs --reference, the file that holds your solution.")
        scaffold.create(folder, scaffold.built_in_files())
        say(f"Copied the built-in exercise to {folder}. From there, run: grader grade PATH")
        return
    if options.tests and options.function:
        raise InputError("The tests say which functions students write. Leave out --function.")
    planning = pytest_plan if options.tests else doctest_plan
    with _teachers_runner() as runner:
        chosen = options.tests or options.function or []
        plan = planning.make(options.reference, chosen, runner.run, options.starter)
    scaffold.create(folder, plan.contents())
    say(*plan.messages(folder))


def fixtures_add(options: Namespace) -> None:
    from grader.authoring.fixtures import adding, typed

    faults = Faults()
    bare = exercise.read(config.load(options.config, needs_fixtures=False), faults)
    faults.stop()
    about = {key: text for key in ("name", "why") if (text := getattr(options, key)) is not None}
    case = typed.from_options(bare, options.group, options.call, options.extra, about)
    with _teachers_runner() as runner:
        say(*adding.add_and_show(bare, runner.run, case))


def fixtures_check(options: Namespace) -> int:
    from grader.authoring.fixtures import reviewing

    settings, faults = config.load(options.config), Faults()
    with _teachers_runner() as runner:
        say(*reviewing.review(settings, runner.run, faults))
    return 1 if faults else 0


def fixtures_audit(options: Namespace) -> int:
    from grader.authoring.fixtures import auditing

    settings = config.load(options.config)
    with _runner(options) as runner:
        key = answering.load(settings, runner.run)
        findings = auditing.audit(key, runner.run, options.tries, options.jobs or runner.jobs)
    say(*auditing.messages(key, findings, options.tries))
    return 1 if any(finding.gap for finding in findings) else 0


def fixtures_suggest(options: Namespace) -> None:
    from grader.authoring.fixtures import adding, suggesting
    from grader.intake import download

    settings = config.load(options.config)
    submissions = download.read(options.path, settings.file_name, given=settings.files).submissions
    with _runner(options) as runner:
        key = answering.load(settings, runner.run)
        if options.write:  # Refuse now what would be refused after the search.
            adding.group_path(key.exercise, suggesting.GROUP)
        at_once = options.jobs or runner.jobs
        found = suggesting.suggest(key, runner.run, submissions, options.tries, at_once)
        say(*suggesting.messages(key, found, options.tries))
        new = [example.case for search in found.values() for example, _ in search.cases]
        if options.write:
            for group, cases in suggesting.by_group(key, new).items():
                _, lines = adding.add(key.exercise, runner.run, group, cases)
                say(*lines)
        elif new:
            say("Check that these are fair inputs, then add them all with --write.")


def pack_students(options: Namespace) -> None:
    from grader.pack.students import handout

    settings = config.load(options.config)
    handout.check_folder(options.output)
    with _teachers_runner() as runner:
        key = answering.load(settings, runner.run)
    kit = handout.Kit(key, options.groups)
    say(*kit.write(options.output))
    complain(*(f"Warning: {warning}" for warning in kit.warnings()))


def pack_gradescope(options: Namespace) -> None:
    from grader.pack.gradescope import archive

    settings = config.load(options.config)
    with _teachers_runner() as runner:
        key = answering.load(settings, runner.run)
        say(*archive.write(key, runner.run, options.output))
    complain(*(f"Warning: {warning}" for warning in archive.warnings(key)))
