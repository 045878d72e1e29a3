"""`grader trace`."""

from argparse import Namespace

from grader.authoring.typed import typed_call
from grader.errors import InputError
from grader.exercise import config, exercise
from grader.exercise.document import Faults


def trace(options: Namespace) -> int:
    bare = exercise.read(config.load(options.config), Faults())
    names = bare.reference.parameters
    if "trace" not in bare.hooks:
        raise InputError(
            f"{bare.config.origin}: this exercise has no `trace` hook. Add one to its hooks."
        )
    if len(options.arguments) != len(names):
        raise InputError(f"Give each argument: grader trace {' '.join(names).upper()}")
    bare.hooks.call(
        "trace", *typed_call(bare, dict(zip(names, options.arguments, strict=True))).arguments
    )
    return 0
