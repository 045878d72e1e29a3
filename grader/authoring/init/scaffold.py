"""Write a new exercise's files, and try them out before they are kept."""

import os
import tempfile
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from grader.authoring.init import handed_out
from grader.authoring.init.supplies import Supplies
from grader.common import files
from grader.common.errors import InputError
from grader.common.files import shown
from grader.exercise import config
from grader.exercise.document import Faults
from grader.exercise.fixtures import SCORE_COLUMNS
from grader.exercise.model import Case
from grader.pipeline import answering
from grader.protocol.job import Run
from grader.reports.wording import say


@dataclass
class DryRun:
    """What reading an exercise and running its reference showed."""

    faults: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    """Among them, why each test that is not graded is left out."""
    case_count: int = 0
    handed_out: list[Case] = field(default_factory=list)
    """The cases that test only what the starter has, each with its place in the exercise."""


def built_in_files() -> dict[str, bytes]:
    root = config.built_in_folder()
    paths = [
        root / "config.yaml",
        *(root / "reference").rglob("*.py"),
        *(root / "fixtures").glob("*.yaml"),
    ]
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in sorted(paths)}


def group_names(wanted: Iterable[str], suffix: str) -> list[str]:
    """Add the suffix to each name that is a column of scores.csv, or taken in any letter case."""
    taken, names = set(SCORE_COLUMNS), []
    for name in wanted:
        while name.casefold() in taken:
            name += suffix
        taken.add(name.casefold())
        names.append(name)
    return names


def create(folder: Path, contents: dict[str, bytes]) -> None:
    """Write the files, unless one of them would overwrite anything."""
    for name in contents:
        if os.path.lexists(folder / name):
            raise InputError(
                f"{folder / name} exists already, and nothing is overwritten. Give a new folder."
            )
        for parent in (folder / name).parents:
            if os.path.lexists(parent) and not parent.is_dir():
                raise InputError(f"{parent} is not a folder. Give a new folder.")
    for name, content in contents.items():
        files.replace(folder / name, content)


def dry_run(
    contents: dict[str, bytes], supplies: Supplies, run: Run, originals: Mapping[str, Path]
) -> DryRun:
    """Examine the exercise in a temporary folder. Data files that it lacks join `supplies`.

    The messages name a file by its original, if it has one, or else by its path in the exercise.
    """
    result, faults, solution = DryRun(), Faults(), supplies.solution.path
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        create(folder, contents)

        def tidied(message: str) -> str:
            for name, original in {f"reference/{solution.name}": solution, **originals}.items():
                message = message.replace(shown(folder / name), shown(original))
            return message.replace(shown(folder) + os.sep, "")

        with faults.collect():
            key = answering.examine(config.load(folder), partial(supplies.run, run), faults)
            result.case_count = len(key.cases)
            doubts = [*key.doubts, *([] if faults else answering.empty_passes(key, run))]
            result.warnings = [tidied(say(doubt)) for doubt in doubts]
            for case in [] if faults else handed_out.cases(key, run):
                result.handed_out.append(replace(case, place=tidied(case.place)))
            if key.cases and len(result.handed_out) == len(key.cases):
                raise InputError(
                    "The starter passes every case already, so nothing is left to grade. Give "
                    "the file as students get it, or leave out --starter."
                )
    result.faults = list(map(tidied, faults))
    return result
