"""`grader trace`."""

from argparse import Namespace

from grader.authoring.fixtures.typed import typed_call
from grader.common.errors import InputError
from grader.exercise import config, exercise
from grader.exercise.document import Faults


def trace(options: Namespace) -> int:
    bare = exercise.read(config.load(options.config), Faults())
    names = bare.reference.parameters
    if not bare.config.function:
        raise InputError(
            f"{bare.config.origin}: `grader trace` shows one function at work, and this exercise "
            "names none. Name it under `function:`."
        )
    if "trace" not in bare.hooks:
        raise InputError(
            f"{bare.config.origin}: this exercise has no `trace` hook. Add one to its hooks."
        )
    if len(options.arguments) != len(names):
        raise InputError(f"Give each argument: grader trace {' '.join(names).upper()}")
    call = typed_call(bare, dict(zip(names, options.arguments, strict=True)))
    bare.hooks.call("trace", *bare.by_position(call))
    return 0
