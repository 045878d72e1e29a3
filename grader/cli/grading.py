"""`grader grade` and `grader check`."""

import gc
from argparse import Namespace

from grader.cli import running
from grader.cli.terminal import say
from grader.exercise import config
from grader.explaining.investigator import Investigator
from grader.explaining.repair.mender import Mender
from grader.intake.submission import read_one
from grader.judging.grades import Status
from grader.pipeline import answering
from grader.pipeline.marking import Marker
from grader.reports.terminal import score_text


def grade(options: Namespace) -> int:
    from grader.pipeline import grading
    from grader.reports.terminal import summary

    gc.set_threshold(20_000)  # A class's results only pile up, so collecting often finds nothing.
    running.check_confinement(options)
    asked = grading.GradeOptions(
        options.path,
        options.config,
        options.out,
        options.roster,
        options.jobs,
        options.unconfined,
        options.fresh,
        options.scheduler,
        fixes=not options.no_fixes,
        sandbox=options.sandbox,
    )
    report, folder = grading.grade(asked)
    assert folder is not None
    say(*summary.lines(report, folder))
    return int(any(each.status is Status.GRADER_ERROR for each in report.grades))


def check(options: Namespace) -> int:
    settings = config.load(options.config)
    submission = read_one(options.path, settings.files)
    with running.runner(options) as runner:
        key = answering.load(settings, runner.run)
        mender = None if options.no_fixes else Mender(key, runner.run)
        result = Marker(key, runner.run, Investigator, mender).mark(submission)
        if mender:
            result = mender.borrow(result, mender.lenders(), {})
    say(*score_text.lines(key, result))
    return int(result.status is not Status.GRADED or result.failed_cases > 0)
