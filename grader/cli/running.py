"""Get a runner for a command."""

from argparse import Namespace
from contextlib import closing

from grader.cli.terminal import complain
from grader.runner import sandboxes
from grader.runner.local import Runner


def check_confinement(options: Namespace) -> None:
    sandboxes.check_choice(options.unconfined, options.sandbox)
    if options.unconfined:
        complain(f"Warning: {sandboxes.UNCONFINED_WARNING}")


def runner(options: Namespace) -> closing[Runner]:
    check_confinement(options)
    return closing(Runner(sandboxes.choose(options.unconfined, options.sandbox)))


def teachers_runner() -> closing[Runner]:
    """A runner for the teacher's own code alone, which works on every platform."""
    return closing(Runner(sandboxes.for_own_code()))
