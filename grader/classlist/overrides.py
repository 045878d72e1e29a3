"""Read the overrides file: what the teacher decided for particular students, and why."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from pathlib import Path
from typing import Any

from grader.exercise import document
from grader.exercise.document import Faults, Node
from grader.exercise.policy import LateRule, is_time, read_deadline

_ACTIONS = ("score", "adjust", "extension", "excused", "file")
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


def _extension(node: Node, rule: LateRule | None) -> datetime | timedelta:
    if span := _SPAN.fullmatch(node.text().lower()):
        amount, unit = span.groups()
        return timedelta(days=float(amount)) if unit == "day" else timedelta(hours=float(amount))
    if is_time(node.text()):
        return read_deadline(node, rule.due.tzinfo if rule and rule.due else UTC)
    raise node.fault("write the new due time, such as 2026-03-05 23:59, or a span such as 2 days.")


def _override(student: str, node: Node, rule: LateRule | None, faults: Faults) -> Override:
    entries = node.entries((*_ACTIONS, "reason"), faults)
    actions = [key for key in _ACTIONS if key in entries]
    if not actions:
        raise node.fault(f"nothing is overridden for {student}. Add one of {', '.join(_ACTIONS)}.")
    if "reason" not in entries or not entries["reason"].text():
        raise node.fault(f"the override for {student} has no reason. Add `reason:`.")
    given: dict[str, Any] = {}
    for key in actions:
        entry = entries[key]
        if key == "extension":
            given[key] = _extension(entry, rule)
        elif key in ("score", "adjust"):
            given[key] = entry.number(0 if key == "score" else -_MOST_POINTS, _MOST_POINTS)
        else:
            given[key] = entry.truth() if key == "excused" else entry.text()
    rescoring = ["score" in given, "adjust" in given, bool(given.get("excused"))]
    if rescoring.count(True) > 1:
        raise node.fault("`score`, `adjust` and `excused` contradict each other. Keep one.")
    return Override(student, node.place, entries["reason"].text(), **given)


def read_overrides(path: Path | None, rule: LateRule | None) -> list[Override]:
    if path is None:
        return []
    overrides, faults = [], Faults()
    for student, node in document.read(path).entries(None, faults).items():
        with faults.collect():
            overrides.append(_override(student, node, rule, faults))
    faults.stop()
    return overrides
