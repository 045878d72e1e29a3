"""Read a call that was typed on the command line."""

import sys
from typing import Any

from grader.errors import InputError
from grader.execution.steps import Call
from grader.exercise import reference
from grader.exercise.cases import CaseReader
from grader.exercise.exercise import Exercise

OWN_OPTIONS = ("group", "name", "why", "call", "config", "help")
"""What `fixtures add` takes for itself, unless it comes after --."""


def typed_call(exercise: Exercise, typed: dict[str, str]) -> Call:
    """Arguments from the command line: for the `parse` hook, or else Python literals or text."""
    named: dict[str, Any] = {}
    for name, value in typed.items():
        try:
            if "parse" in exercise.hooks:
                named[name] = exercise.hooks.call("parse", name, value)
            else:
                named[name] = _literal_or_text(value)
        except ValueError as error:
            raise InputError(f"{name}: {error}.") from None
    try:
        return exercise.reference.function(exercise.config.function).from_parameters(named)
    except ValueError as error:
        raise InputError(f"{error}.") from None


def _literal_or_text(value: str) -> Any:
    try:
        return reference.read_literal(value)
    except (SyntaxError, ValueError):
        if value.strip().lstrip("-").isdecimal() and len(value) > sys.get_int_max_str_digits():
            raise ValueError("this number has too many digits; give a shorter one") from None
        if value.lstrip().startswith(tuple("[({")):
            raise ValueError(
                "this is not a Python literal; check its brackets and quotes"
            ) from None
        return {"true": True, "false": False, "null": None}.get(value, value)


def _is_required(exercise: Exercise, name: str) -> bool:
    others = {other: None for other in exercise.reference.parameters if other != name}
    try:
        exercise.reference.function(exercise.config.function).from_parameters(others)
    except ValueError:
        return name in exercise.reference.parameters
    return False


def from_options(
    exercise: Exercise, whole_call: str | None, options: list[str], about: dict[str, str]
) -> tuple[Call, dict[str, str]]:
    """`options` are the words that argparse left over, which are the function's parameters.

    `about` has --name and --why. One that the call cannot do without goes to it; the rest return.
    """
    if not whole_call and not exercise.reference.main:
        raise InputError(
            f"{exercise.config.origin} names no `function`, so give the whole call, as in "
            "--call 'total([1, 2], start=1)'. Write a script or a program's input in the "
            "group's file."
        )
    names = exercise.reference.parameters
    clashing = [name for name in names if name in OWN_OPTIONS]
    wanted = " ".join(f"--{name} VALUE" for name in names)
    usage = f"End the command with -- {wanted}." if clashing else f"Give {wanted}, or --call."
    if not exercise.reference.main:
        usage = "Put every argument inside --call."
    typed, words = {}, iter(options)
    for word in words:
        option, equals, attached = word.partition("=")
        name = option.removeprefix("--").replace("-", "_")
        if not option.startswith("--") or name not in names or name in typed or whole_call:
            raise InputError(f"{word} was not expected here. {usage}")
        value = attached if equals else next(words, None)
        if value is None:
            raise InputError(f"{option} has no value. {usage}")
        typed[name] = value
    if not whole_call:
        needed = [name for name in names if name not in typed and _is_required(exercise, name)]
        typed |= {name: about[name] for name in needed if name in about}
        if lacking := [name for name in needed if name in clashing and name not in typed]:
            raise InputError(f"`{lacking[0]}` is missing. {usage}")
        rest = {key: text for key, text in about.items() if key not in needed}
        return typed_call(exercise, typed), rest
    reader = CaseReader(exercise)
    try:
        return reader.parsed(exercise.reference.read_call(whole_call)), about
    except ValueError as error:
        raise InputError(f"--call: {error}.") from None
