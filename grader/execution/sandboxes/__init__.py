"""The ways of launching the worker. Confinement is never given up in silence."""

from grader.errors import InputError
from grader.execution.sandboxes.linux import Linux, obstacle
from grader.execution.sandboxes.sandbox import Sandbox
from grader.execution.sandboxes.unconfined import UNCONFINED_WARNING, Unconfined

__all__ = ["UNCONFINED_WARNING", "Sandbox", "choose", "obstacle"]


def choose(unconfined: bool) -> Sandbox:
    if unconfined:
        return Unconfined()
    if reason := obstacle():
        raise InputError(
            f"Students' code cannot be confined here: {reason}. Grade in WSL 2 or on a Linux "
            "machine, or pass --unconfined if you trust the code with your files."
        )
    return Linux()
