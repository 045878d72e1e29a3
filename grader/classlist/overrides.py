"""Read the overrides file: what the teacher decided for particular students, and why."""

import difflib
import re
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from pathlib import Path

import yaml

from grader.exercise import document
from grader.exercise.document import Faults, Node, Readers
from grader.exercise.exercise import Config
from grader.exercise.policy import LateRule, is_time, read_deadline, read_time

_MOST_POINTS = 10**6
_SPAN = re.compile(r"(\d{1,4}(?:\.\d+)?) *(day|hour)s?")


@dataclass(frozen=True)
class Override:
    student: str
    place: str
    reason: str
    score: Fraction | None = None
    adjust: Fraction | None = None
    extension: datetime | timedelta | None = None
    excused: bool = False
    file: str = ""
    """One of the student's own files, or else a path from `folder`."""
    folder: Path = Path()
    """Where the overrides file is."""
    submitted_at: datetime | None = None
    function: dict[str, str] = field(default_factory=dict)
    """The student's name for each function that they misnamed."""
    comment: str = ""

    @property
    def file_beside(self) -> Path:
        return self.folder / self.file.replace("\\", "/")


def _extension(node: Node, rule: LateRule | None) -> datetime | timedelta:
    if span := _SPAN.fullmatch(node.text().lower()):
        amount, unit = span.groups()
        return timedelta(days=float(amount)) if unit == "day" else timedelta(hours=float(amount))
    if is_time(node.text()):
        return read_deadline(node, rule.due.tzinfo if rule and rule.due else UTC)
    raise node.fault("write the new due time, such as 2026-03-05 23:59, or a span such as 2 days.")


def _submitted_at(node: Node, rule: LateRule | None) -> datetime:
    if rule and not rule.due:
        raise node.fault("`submitted_at` needs a time to count from. Add `due:` to the late rule.")
    return read_time(node, rule.due.tzinfo if rule and rule.due else UTC)


def _function_name(node: Node) -> str:
    name = node.text().removesuffix("()")
    if not name.isidentifier():
        raise node.fault(f"{node.name} must be the name of the student's function, and no more.")
    return name


def _renamed(node: Node, names: tuple[str, ...], faults: Faults) -> dict[str, str]:
    if not names:
        raise node.fault("the cases run a program and call no function. Remove `function`.")
    if isinstance(node.yaml, yaml.MappingNode):
        # With one name, a wrong key leaves a load error and a doubt. With more it would be missed.
        entries = node.entries(names if len(names) > 1 else None, faults)
        return {ours: _function_name(theirs) for ours, theirs in entries.items()}
    theirs = _function_name(node)
    if len(names) > 1:
        meant = difflib.get_close_matches(theirs, names, 1, 0)[0]
        raise node.fault(
            f"the exercise has several functions. Say which one {theirs} stands for, "
            f"as in `function: {{{meant}: {theirs}}}`."
        )
    return {names[0]: theirs}


def _override(
    student: str, node: Node, config: Config, names: tuple[str, ...], folder: Path, faults: Faults
) -> Override:
    readers: Readers = {
        "score": lambda each: each.number(0, _MOST_POINTS),
        "adjust": lambda each: each.number(-_MOST_POINTS, _MOST_POINTS),
        "extension": lambda each: _extension(each, config.late),
        "excused": Node.truth,
        "file": Node.text,
        "submitted_at": lambda each: _submitted_at(each, config.late),
        "function": lambda each: _renamed(each, names, faults),
        "comment": Node.text,
    }
    entries = node.entries((*readers, "reason"), faults)
    actions = [key for key in readers if key in entries]
    if not actions:
        raise node.fault(f"nothing is overridden for {student}. Add one of {', '.join(readers)}.")
    reason = entries["reason"].text() if "reason" in entries else ""
    if not reason and actions != ["comment"]:
        raise node.fault(f"the override for {student} has no reason. Add `reason:`.")
    given = faults.read(entries, readers)
    rescoring = ["score" in given, "adjust" in given, bool(given.get("excused"))]
    if rescoring.count(True) > 1:
        raise node.fault("`score`, `adjust` and `excused` contradict each other. Keep one.")
    return Override(student, node.place, reason, folder=folder, **given)


def read_overrides(config: Config, names: tuple[str, ...]) -> list[Override]:
    path = config.overrides
    if path is None:
        return []
    overrides, faults = [], Faults()
    for student, node in document.read(path).entries(None, faults).items():
        with faults.collect():
            overrides.append(_override(student, node, config, names, path.parent, faults))
    faults.stop()
    return overrides
