"""Write a failing case as Python that a student can paste under their code, to see it fail."""

import ast
import math
import textwrap
from collections.abc import Iterator, Mapping

from grader.exercise.exercise import Exercise
from grader.exercise.model import Check
from grader.judging.grades import Example
from grader.protocol import arrays, values
from grader.protocol.job import Observation
from grader.protocol.steps import Call, Statement

MOST_CHARACTERS = 20_000
"""A longer snippet is left out, since part of one would not run."""
_INLINE_CHARACTERS = 40
_PREFIX = "given_"
"""A plain `items` could replace a global of the student's, and so hide the fault."""


def _imports(value: object) -> Iterator[str]:
    """What the value's text needs in order to run."""
    if isinstance(value, arrays.Array | arrays.Series | arrays.DataFrame):
        yield "import numpy as np" if isinstance(value, arrays.Array) else "import pandas as pd"
        if "nan" in values.show(value) or "inf" in values.show(value):
            yield "from math import inf, nan"
    elif isinstance(value, float) and not math.isfinite(value):
        yield "from math import inf, nan"
    elif isinstance(value, dict):
        yield from _imports(list(value.items()))
    elif isinstance(value, list | tuple | set | frozenset):
        for item in value:
            if not isinstance(item, str | int):
                yield from _imports(item)


def _laid_out(value: object) -> str:
    """Write a value as Python, with a line for each row of a list of lists."""
    if isinstance(value, list) and value and all(isinstance(row, list) for row in value):
        return "[\n" + "".join(f"    {values.show(row)},\n" for row in value) + "]"
    return values.show(value)


def _observed(example: Example, index: int) -> list[Observation]:
    """What the reference and the submission did at a step, for each that got so far."""
    return [
        seen for each in (example.expected, example.seen) for seen in each.observations[index:][:1]
    ]


def _printing(example: Example, index: int, expression: str, always: bool) -> str:
    """Wrap an expression in `print`, if it has an answer to show."""
    answers = [values.decode(seen.value) for seen in _observed(example, index) if seen.value]
    if any(isinstance(answer, str) for answer in answers):  # Or "True" would look like True.
        return f"print(repr({expression}))"
    if always or any(answer is not None for answer in answers):
        return f"print({expression})"
    return expression


def _watched(example: Example, index: int, call: Call) -> set[int]:
    """Which arguments the submission or the reference changed, if that is checked."""
    if Check.ARGUMENTS not in example.case.group.checks:
        return set()
    afterwards = [values.decode(s.arguments) for s in _observed(example, index) if s.arguments]
    return {
        position
        for after in afterwards
        if isinstance(after, list)
        for position, (old, new) in enumerate(zip(call.given, after, strict=False))
        if values.show(old) != values.show(new)
    }


def _call(
    exercise: Exercise, example: Example, index: int, call: Call, function: str
) -> Iterator[str]:
    positional = exercise.reference.function(call.function).positional
    positional = [*positional, *(f"argument_{n + 1}" for n in range(len(call.arguments)))]
    names = [*positional[: len(call.arguments)], *call.keywords]
    watched, alone = _watched(example, index, call), len(example.case.steps) == 1
    passed = []
    for position, (name, value) in enumerate(zip(names, call.given, strict=True)):
        written = values.show(value)
        if position in watched or (alone and len(written) > _INLINE_CHARACTERS):
            written = _PREFIX + name
            yield f"{written} = {_laid_out(value)}"
        passed.append(written if position < len(call.arguments) else f"{name}={written}")
    answers = bool(example.case.group.checks & {Check.VALUE, Check.TRUTH})
    yield _printing(example, index, f"{function}({', '.join(passed)})", always=answers)
    for position in sorted(watched):
        yield f'print("{names[position]} afterwards:", {_PREFIX}{names[position]})'


def _statement(example: Example, index: int, step: Statement, is_last: bool) -> str:
    source = step.source
    if step.is_expression:
        source = _printing(example, index, ast.unparse(ast.parse(source)), always=False)
    if is_last or not any(seen.error for seen in _observed(example, index)):
        return source
    # A script goes on after an exception.
    body = textwrap.indent(source, "    ")
    return f"try:\n{body}\nexcept Exception as error:\n    print(repr(error))"


def snippet(exercise: Exercise, example: Example, renamed: Mapping[str, str]) -> str:
    """Write the steps up to the one that went wrong. `renamed` has the student's own names."""
    steps = example.steps_to_failure
    imports: list[str] = []
    lines: list[str] = []
    for index, step in enumerate(steps):
        if isinstance(step, Call):
            imports += _imports(step.given)
            function = renamed.get(step.function, step.function)
            lines += _call(exercise, example, index, step, function)
        elif isinstance(step, Statement):
            imports += step.imports
            imports += [f"{name} = {renamed[name]}" for name in step.names if name in renamed]
            lines.append(_statement(example, index, step, is_last=step is steps[-1]))
    whole = "\n".join([*dict.fromkeys(imports), *lines])
    return whole if len(whole) <= MOST_CHARACTERS else ""
