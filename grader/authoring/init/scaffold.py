"""Write a new exercise's files, and try them out before they are kept."""

import os
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader.authoring.fixtures import editing
from grader.authoring.init import handed_out
from grader.authoring.init.supplies import Supplies
from grader.common import files
from grader.common.errors import InputError
from grader.common.files import shown
from grader.exercise import config
from grader.exercise.document import Faults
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


def base_files(needs: Supplies, settings: Sequence[str], starter: Path | None) -> dict[str, bytes]:
    """The files of an exercise but for its groups. `settings` are the config's first lines."""
    name = needs.solution.path.name
    lines = [*settings, f"reference: {editing.scalar(f'reference/{name}')}", "fixtures: fixtures"]
    copies = {}
    if starter:
        place = f"starter/{starter.name}"
        copies[place] = files.read_bytes(starter)
        lines.append(f"starter: {editing.scalar(place)}")
    if needs.packages:
        lines.append(f"packages: [{', '.join(needs.packages)}]")
    if needs.given:
        lines += ["files:", *(f"  - {editing.scalar(path)}" for path in sorted(needs.given))]
    private = {name: needs.solution.files[name], **needs.private}
    return {
        "config.yaml": "\n".join([*lines, ""]).encode(),
        **needs.given,
        **copies,
        **{f"reference/{path}": data for path, data in private.items()},
    }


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


def dry_run(contents: dict[str, bytes], run: Run, originals: Mapping[str, Path]) -> DryRun:
    """Examine the exercise in a temporary folder, which the messages do not name.

    They name a file by its original, if it has one, and otherwise by its path in the exercise.
    """
    result, faults = DryRun(), Faults()
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        create(folder, contents)

        def tidied(message: str) -> str:
            for name, original in originals.items():
                message = message.replace(shown(folder / name), shown(original))
            return message.replace(shown(folder) + os.sep, "")

        with faults.collect():
            key = answering.examine(config.load(folder), run, faults)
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
