"""Start an exercise folder: a copy of the built-in one, or a new one around a solution."""

import os
import re
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from grader.authoring.fixtures import editing
from grader.authoring.init import supplies
from grader.authoring.init.from_doctests import finding, taking
from grader.authoring.init.from_doctests.drafting import Draft
from grader.authoring.init.from_doctests.finding import Remark, remark
from grader.authoring.init.supplies import Supplies
from grader.common import files, text
from grader.common.errors import InputError
from grader.common.files import shown
from grader.exercise import config
from grader.exercise.document import Fault, Faults
from grader.exercise.fixtures import SCORE_COLUMNS
from grader.exercise.model import Check
from grader.exercise.solution import reference
from grader.exercise.solution.reference import Reference
from grader.exercise.solution.syntax import DefinitionNode
from grader.pipeline import answering
from grader.protocol.job import Run

FIRST_GROUP = "examples"
"""The group of an exercise that has one function, or no cases yet."""


@dataclass
class Start:
    """A new exercise, before it is written."""

    solution: Reference
    function: str
    """Empty where the exercise is the whole module."""
    supplies: Supplies
    groups: dict[str, list[Draft]]
    left_out: list[Remark]
    untested: list[str] = field(default_factory=list)
    """The functions and classes that no case uses."""
    not_asked_for: list[str] = field(default_factory=list)
    """Those that have doctests, but that `--function` did not name."""

    @property
    def drafts(self) -> list[Draft]:
        return [draft for drafts in self.groups.values() for draft in drafts]


def built_in_files() -> dict[str, bytes]:
    root = config.built_in_folder()
    paths = [
        root / "config.yaml",
        *(root / "reference").rglob("*.py"),
        *(root / "fixtures").glob("*.yaml"),
    ]
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in sorted(paths)}


def checks(drafts: Sequence[Draft]) -> list[Check]:
    """A doctest compares all that it shows. They are written down, so later cases keep them."""
    found = {check for draft in drafts for check in draft.checks}
    answers = {draft.answer for draft in drafts if not {"call", "raises"} <= draft.fields.keys()}
    if answers == {"True", "False"} and Check.FILES not in found:
        found.add(Check.TRUTH)
    elif Check.ARGUMENTS not in found or any(e.want for d in drafts for e in d.examples):
        found.add(Check.VALUE)
    if any(draft.any_message for draft in drafts):
        found.discard(Check.MESSAGE)
    return [check for check in Check if check in found]


def loosened(start: Start) -> list[Remark]:
    """The doctests that were taken, but are not compared quite as `doctest` would."""
    found = [each for draft in start.drafts for each in draft.remarks]
    reason = "its message is not compared, as another doctest in the group leaves one open"
    for drafts in start.groups.values():
        if Check.MESSAGE not in checks(drafts):
            strict = (draft for draft in drafts if Check.MESSAGE in draft.checks)
            found += [remark(e, reason) for draft in strict for e in draft.examples if e.exception]
    return found


def _group_file(drafts: Sequence[Draft]) -> tuple[str, list[Draft | None]]:
    """The text, and for each line of it the case that it belongs to."""
    lines = [f"checks: [{', '.join(checks(drafts))}]"] if drafts else []
    if any(draft.any_spacing for draft in drafts):
        lines.append("compare: {ignore_spacing: true}")
    lines += ["points: 10", "cases:"]
    owners: list[Draft | None] = [None] * len(lines)
    for draft in drafts:
        own = "\n".join(editing.item_lines(draft.fields)).split("\n")
        lines += own
        owners += [draft] * len(own)
    return "\n".join(lines) + "\n", owners


def around(solution: Reference, needs: Supplies, settings: Sequence[str]) -> dict[str, bytes]:
    """The files of an exercise but for its groups. `settings` are the config's first lines."""
    name = solution.path.name
    lines = [*settings, f"reference: {editing.scalar(f'reference/{name}')}", "fixtures: fixtures"]
    if needs.packages:
        lines.append(f"packages: [{', '.join(needs.packages)}]")
    if needs.given:
        lines += ["files:", *(f"  - {editing.scalar(path)}" for path in sorted(needs.given))]
    private = {name: solution.files[name], **needs.private}
    return {
        "config.yaml": "\n".join([*lines, ""]).encode(),
        **needs.given,
        **{f"reference/{path}": data for path, data in private.items()},
    }


def contents(start: Start) -> dict[str, bytes]:
    settings = [f"function: {start.function}"] if start.function else []
    return {
        **around(start.solution, start.supplies, settings),
        **{
            f"fixtures/{group}.yaml": _group_file(drafts)[0].encode()
            for group, drafts in (start.groups or {FIRST_GROUP: []}).items()
        },
    }


def _faults(start: Start, folder: Path, run: Run) -> list[str]:
    """What `fixtures check` would find, if the exercise were in that folder."""
    faults = Faults()
    create(folder, contents(start))
    with faults.collect():
        answering.examine(config.load(folder), run, faults)
    return faults


def _drop_faulty(start: Start, run: Run) -> None:
    """Leave out the cases that the grader itself refuses, with its reasons."""
    while start.groups:
        with tempfile.TemporaryDirectory() as temporary:
            folder = Path(temporary)
            faults = _faults(start, folder, run)
        owners = {
            f"{shown(folder / 'fixtures' / group)}.yaml:{line}": (group, draft)
            for group, drafts in start.groups.items()
            for line, draft in enumerate(_group_file(drafts)[1], 1)
        }
        prefix = shown(folder / "config.yaml").removesuffix("config.yaml")
        before = len(start.drafts)
        for fault in faults:
            if isinstance(fault, Fault) and fault.place in owners:
                group, draft = owners[fault.place]
                if draft in start.groups[group]:
                    start.groups[group].remove(draft)
                    reason = fault.reason.replace(prefix, "").removesuffix(".")
                    start.left_out += [remark(example, reason) for example in draft.examples]
        faults = [fault.replace(prefix, "") for fault in faults]
        start.groups = {group: drafts for group, drafts in start.groups.items() if drafts}
        if not faults:
            return
        if len(start.drafts) == before:  # It is the reference that is at fault.
            name = start.solution.path.name
            path = shown(start.solution.path)
            raise InputError(*(fault.replace(f"reference/{name}", path) for fault in faults))


def _group_names(owners: Sequence[str]) -> list[str]:
    """Names that differ from the columns of scores.csv, and from each other in any letter case."""
    taken, names = set(SCORE_COLUMNS), []
    for name in owners:
        while name.casefold() in taken:
            name += "_cases"
        taken.add(name.casefold())
        names.append(name)
    return names


def plan(path: Path, functions: Sequence[str], run: Run) -> Start:
    """An exercise on these functions and classes, or with none, on the whole module."""
    wanted = list(dict.fromkeys(functions))
    whole = reference.read(path, "")
    defined = [node.name for node in whole.tree.body if isinstance(node, DefinitionNode)]
    for name in wanted:
        if name not in whole.names:
            raise InputError(
                f"{shown(path)}:1: there is no `def {name}` here. Define it, or name one of the "
                f"functions and classes that are: {text.listed(defined) or 'none'}."
            )
    function = wanted[0] if len(wanted) == 1 else ""
    solution = reference.read(path, function)
    found = list(finding.docstrings(solution.source, solution.tree, path.stem))
    chosen = [each for each in found if not wanted or each.owner in ("", *wanted)]
    needs = supplies.gather(solution, [e.source for each in chosen for e in each.examples])
    taken = taking.take(solution, needs, run, chosen, wanted)
    names = [FIRST_GROUP] if function else _group_names(list(taken.groups))
    groups = dict(zip(names, taken.groups.values(), strict=False))
    start = Start(solution, function, needs, groups, taken.left_out)
    _drop_faulty(start, run)
    words = {w for d in start.drafts for e in d.examples for w in re.findall(r"\w+", e.source)}
    public = [name for name in defined if not name.startswith("_")]
    start.untested = [name for name in dict.fromkeys(wanted or public) if name not in words]
    start.not_asked_for = list(dict.fromkeys(each.owner for each in found if each not in chosen))
    return start


def create(folder: Path, contents: dict[str, bytes]) -> None:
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
