"""Write a case's steps out for people, and say which of two cases is the smaller."""

from functools import cmp_to_key, partial
from typing import Any

from grader.execution import values
from grader.execution.steps import Call
from grader.exercise.exercise import Exercise
from grader.exercise.hooks import Hooks
from grader.exercise.model import Case


def as_python(call: Call) -> str:
    return f"{call.function}({', '.join(map(values.show, call.arguments))})"


def by_parameter(exercise: Exercise, call: Call) -> dict[str, str]:
    """Each argument by name, as a person would type it."""
    names = [*exercise.reference.parameters, *map(str, range(len(call.arguments)))]
    pairs = zip(names, call.arguments, strict=False)
    return {name: _spelled(exercise.hooks, name, value) for name, value in pairs}


def _spelled(hooks: Hooks, name: str, value: Any) -> str:
    spelled: str | None = hooks.call("spell", name, value) if "spell" in hooks else None
    return values.show(value) if spelled is None else spelled


def as_typed(exercise: Exercise, call: Call) -> str:
    return f"{call.function}({', '.join(by_parameter(exercise, call).values())})"


def size(exercise: Exercise, case: Case) -> Any:
    """The one meaning of "smaller"."""
    if "size" not in exercise.hooks:
        return len(case.steps), len(case.input)
    sizes = [exercise.hooks.call("size", *call.arguments) for call in case.steps]
    if any(each is None for each in sizes):  # The hook failed, so this case goes after the rest.
        return len(case.steps), True, len(case.input)
    return len(case.steps), False, cmp_to_key(partial(_compare, exercise.hooks))(sizes)


def _compare(hooks: Hooks, one: list[Any], other: list[Any]) -> int:
    """Two sizes that are each a sort key may still not go together, like 3 and "3"."""
    try:
        return -1 if one < other else int(other < one)
    except Exception as error:
        hooks.blame("size", error)
        return 0
