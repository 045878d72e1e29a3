"""`grader export`."""

from argparse import Namespace

from grader.cli.terminal import say
from grader.gradebooks import export as gradebooks
from grader.reports import wording


def export(options: Namespace) -> int:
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
    return 0
