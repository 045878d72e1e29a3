"""Get a runner for a command."""

from contextlib import closing

from grader.cli.terminal import complain
from grader.execution import sandboxes
from grader.execution.runner import Runner


def warn_if(unconfined: bool) -> None:
    if unconfined:
        complain(f"Warning: {sandboxes.UNCONFINED_WARNING}")


def runner(unconfined: bool) -> closing[Runner]:
    warn_if(unconfined)
    return closing(Runner(sandboxes.choose(unconfined)))


def teachers_runner() -> closing[Runner]:
    """For commands that run only the teacher's own code, and so work on every platform."""
    return closing(Runner(sandboxes.choose(unconfined=bool(sandboxes.obstacle()))))
