"""Add cases to a group, once they and the edited file are known to be sound."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from grader import files, text
from grader.authoring import editing
from grader.errors import InputError
from grader.execution.unit import Run
from grader.exercise import config, document, reference
from grader.exercise.document import Faults
from grader.exercise.exercise import Exercise
from grader.exercise.fixtures import SCORE_COLUMNS
from grader.exercise.model import Arguments, Case, Group
from grader.explaining import shrinking


@dataclass(frozen=True)
class Added:
    path: Path
    created: bool
    exercise: Exercise
    """With just the new cases, in each orientation that their group runs."""


def typed_arguments(exercise: Exercise, typed: dict[str, str]) -> Arguments:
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
        return exercise.reference.bind([], named)
    except ValueError as error:
        raise InputError(f"{error}.") from None


def _literal_or_text(value: str) -> Any:
    try:
        return reference.read_literal(value)
    except (SyntaxError, ValueError):
        if value.lstrip().startswith(tuple("[({")):
            raise ValueError(
                "this is not a Python literal; check its brackets and quotes"
            ) from None
        return {"true": True, "false": False, "null": None}.get(value, value)


def group_path(exercise: Exercise, group: str) -> Path:
    if exercise.config.built_in:
        raise InputError(
            "The built-in exercise cannot be changed. Copy it with `grader init DIR`, "
            "and work there."
        )
    name = re.sub(r"\.ya?ml$", "", group)
    for path in config.fixture_files(exercise.config.fixtures):
        if path.stem.lower() == name.lower():
            return path
    if not re.fullmatch(r"\w[\w .-]{0,80}", name) or name in SCORE_COLUMNS:
        raise InputError(
            f"`{group}` cannot name a group. Use letters, digits and hyphens, "
            "and no column of scores.csv."
        )
    return exercise.config.fixtures / f"{name}.yaml"


def add(exercise: Exercise, run: Run, group: str, cases: Sequence[Case]) -> Added:
    path, faults = group_path(exercise, group), Faults()
    answers = exercise.ask_reference(run, cases).observations
    for case, answer in zip(cases, answers, strict=True):
        if objection := exercise.objection(case, answer):
            raise InputError(f"{exercise.show_call(case.calls[0])}: {objection}")

    created = not path.exists()
    turned = "orientations: all\n" * ("orientations" in exercise.hooks)
    original = (
        f"points: {Group('').points}\n{turned}".encode() if created else document.read_bytes(path)
    )
    items = [editing.case_fields(exercise, *pair) for pair in zip(cases, answers, strict=True)]
    edited = editing.appended(original, document.shown(path), items)
    in_group = exercise.reader.read_group(
        path, document.parse(text.decode(edited), document.shown(path)), faults
    )
    others = exercise.reader.read_all(faults, without=path)
    faults.stop()

    names = [case.name for case in in_group if not case.generated and not case.orientation][
        -len(cases) :
    ]
    new = [case for case in in_group if case.name in names]
    written = [case for case in new if not case.orientation]
    if [replace(c, group=written[0].group).input for c in cases] != [c.input for c in written]:
        raise InputError(
            f"{document.shown(path)}:1: the case cannot be added to this layout. "
            "Add it in an editor."
        )
    old = {c.input: c for c in reversed([*others, *in_group]) if c not in new and not c.generated}
    for case in written:
        if twin := old.get(case.input):
            raise InputError(
                f"{twin.place}: this is a duplicate of {twin.group.name}: {twin.id}. "
                "Nothing was added."
            )
    added = exercise.with_cases(new, run, faults)
    faults.stop()
    files.replace(path, edited)
    return Added(path, created, added)


def mistakes_caught(exercise: Exercise, run: Run) -> list[str]:
    pairs = list(zip(exercise.cases, exercise.expected, strict=True))
    jobs = exercise.mistake_jobs()
    return [name for name, job in jobs.items() if shrinking.failures(exercise, run, job, pairs)]
