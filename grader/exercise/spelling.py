"""Write a case's steps out for people, and say which of two cases is the smaller."""

import operator
import shlex
from collections.abc import Iterable
from functools import cmp_to_key, partial
from typing import Any

from grader.exercise.exercise import Exercise
from grader.exercise.hooks.loading import Hooks
from grader.exercise.model import Case
from grader.protocol import values
from grader.protocol.steps import Call, Program, Statement, Step, Test


def _call_text(call: Call, arguments: Iterable[str]) -> str:
    labels = [""] * len(call.arguments) + [f"{name}=" for name in call.keywords]
    return f"{call.function}({', '.join(map(operator.add, labels, arguments))})"


def as_python(step: Step) -> str:
    match step:
        case Call():
            return _call_text(step, map(values.show, step.given))
        case Statement():
            return step.source
        case Program():
            return shlex.join(["python", "FILE", *step.argv])
        case Test():
            return f"{step.file}::{step.id}"


def by_parameter(exercise: Exercise, call: Call) -> dict[str, str]:
    """Write each argument, under its parameter's name, as a person would type it."""
    named = exercise.reference.function(call.function).named_arguments(call)
    has_hook = "spell" in exercise.hooks and exercise.hooks_for(call)

    def spelled(name: str) -> str:
        text: str | None = exercise.hooks.call("spell", name, named[name]) if has_hook else None
        return values.show(named[name]) if text is None else text

    return {name: spelled(name) for name in named}


def as_typed(exercise: Exercise, step: Step) -> str:
    if isinstance(step, Program):
        return shlex.join(["python", exercise.config.file_name, *step.argv])
    if exercise.hooks_for(step):
        return _call_text(step, by_parameter(exercise, step).values())
    return as_python(step)


def size(exercise: Exercise, case: Case) -> Any:
    """A sort key for cases, which is the one meaning of "smaller"."""
    if case.test:  # A stable sort then keeps the teacher's order.
        return 1, True, len(case.test.source)
    sizes = []
    if "size" in exercise.hooks and all(map(exercise.hooks_for, case.steps)):
        sizes = [exercise.hooks.call("size", *exercise.by_position(call)) for call in case.calls]
    if not sizes or any(each is None for each in sizes):  # None means that the hook failed.
        return len(case.steps), True, len(case.input)
    return len(case.steps), False, cmp_to_key(partial(_compare, exercise.hooks))(sizes)


def _compare(hooks: Hooks, one: list[Any], other: list[Any]) -> int:
    """Order two of the `size` hook's results, and blame it if they clash, like 3 and "3"."""
    try:
        return -1 if one < other else int(other < one)
    except Exception as error:
        hooks.blame("size", error)
        return 0
