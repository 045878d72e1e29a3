"""Write a case's steps out for people, and say which of two cases is the smaller."""

from typing import Any

from grader.execution import values
from grader.execution.steps import Call
from grader.exercise.exercise import Exercise
from grader.exercise.model import Case


def as_python(call: Call) -> str:
    return f"{call.function}({', '.join(map(values.show, call.arguments))})"


def by_parameter(exercise: Exercise, call: Call) -> dict[str, str]:
    """Each argument by name, as a person would type it."""
    names = [*exercise.reference.parameters, *map(str, range(len(call.arguments)))]
    pairs = zip(names, call.arguments, strict=False)
    if "spell" in exercise.hooks:
        return {name: exercise.hooks.call("spell", name, value) for name, value in pairs}
    return {name: values.show(value) for name, value in pairs}


def as_typed(exercise: Exercise, call: Call) -> str:
    return f"{call.function}({', '.join(by_parameter(exercise, call).values())})"


def size(exercise: Exercise, case: Case) -> Any:
    """The one meaning of "smaller"."""
    if "size" in exercise.hooks:
        return len(case.steps), [exercise.hooks.call("size", *c.arguments) for c in case.steps]
    return len(case.steps), len(case.input)
