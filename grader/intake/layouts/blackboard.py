"""Blackboard Learn: `TITLE_USERNAME_attempt_TIME_FILE`, with a receipt for each attempt."""

import contextlib
import os
import re
from datetime import datetime

from grader import text
from grader.classlist.people import Person
from grader.intake.entries import Entry, Refused
from grader.intake.layouts.common import Found, latest, recognise, renamed
from grader.intake.submission import Handin

NAME = "Blackboard"
_TOP = re.compile(r"(.+?)_attempt_(\d{4}(?:-\d\d){5})(?:\.txt|_(.+))", re.S)


def parse(top: str) -> tuple[str, datetime, str] | None:
    """The title and username together, the time, and the file's name; none for a receipt."""
    if parts := _TOP.fullmatch(top):
        with contextlib.suppress(ValueError):
            return parts[1], datetime.strptime(parts[2], "%Y-%m-%d-%H-%M-%S"), parts[3] or ""
    return None


def _signatory(receipt: Entry) -> tuple[str, str] | None:
    """The name and username on the first line, whose label depends on the language."""
    with contextlib.suppress(Refused):
        first = text.decode(receipt.read(1_000_000)).partition("\n")[0].strip()[:300]
        if parts := re.fullmatch(r"[^:]+: *(.*) \(([^()]+)\)", first):
            return parts[1], parts[2]
    return None


def read(entries: list[Entry], file_name: str) -> Found | None:
    found = recognise(entries, parse)
    if not found:
        return None
    signed = {}
    for (prefix, _, file), under in found[0]:
        if not file and (names := _signatory(under[0])) and prefix.endswith(f"_{names[1]}"):
            signed[prefix] = names
    # Both may hold underscores. Without a receipt, the title is what all the names start with.
    titles = [prefix.removesuffix(login) for prefix, (_, login) in signed.items()]
    shared = os.path.commonprefix(titles or [prefix for (prefix, _, _), _ in found[0]])
    title = shared[: shared.rfind("_") + 1]
    attempts: dict[tuple[str, datetime], Handin] = {}
    for (prefix, time, file), under in found[0]:
        name, login = signed.get(prefix, ("", prefix.removeprefix(title)))
        attempt = Handin(Person(login, name, {"login": login}), submitted_at=time)
        attempts.setdefault((login, time), attempt).entries += renamed(under, file)
    return latest(list(attempts.values())), found[1]
