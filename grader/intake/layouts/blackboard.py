"""Blackboard Learn: `TITLE_USERNAME_attempt_TIME_FILE`, with a receipt for each attempt."""

import contextlib
import re
from datetime import datetime
from typing import NamedTuple

from grader.common import decoding
from grader.common.text import shared_start
from grader.intake.entries import Entry
from grader.intake.layouts.common import Found, Sent, latest, recognise, renamed
from grader.intake.person import Person
from grader.intake.refusals import Refused

NAME = "Blackboard"
_MOST_RECEIPT_BYTES = 1_000_000
_MOST_FIRST_LINE_LENGTH = 300
_TOP = re.compile(r"(.+?)_attempt_(\d{4}(?:-\d\d){5})(?:\.txt|_(.+))", re.S)


class BlackboardUpload(NamedTuple):
    prefix: str
    """The assignment's title and the username, joined by an underscore."""
    time: datetime
    file: str
    """Empty for a receipt."""


def parse(top: str) -> BlackboardUpload | None:
    if parts := _TOP.fullmatch(top):
        with contextlib.suppress(ValueError):
            time = datetime.strptime(parts[2], "%Y-%m-%d-%H-%M-%S")
            return BlackboardUpload(parts[1], time, parts[3] or "")
    return None


def _signatory(receipt: Entry) -> tuple[str, str] | None:
    """The name and username on the first line, whose label depends on the language."""
    with contextlib.suppress(Refused):
        whole = decoding.decode(receipt.read(_MOST_RECEIPT_BYTES))
        first = whole.partition("\n")[0].strip()[:_MOST_FIRST_LINE_LENGTH]
        if parts := re.fullmatch(r"[^:]+: *(.*) \(([^()]+)\)", first):
            return parts[1], parts[2]
    return None


def read(entries: list[Entry], file_name: str) -> Found | None:
    found = recognise(entries, parse)
    if not found:
        return None
    signed = {}
    for (prefix, _, file), under in found.uploads:
        if not file and (names := _signatory(under[0])) and prefix.endswith(f"_{names[1]}"):
            signed[prefix] = names
    # A title and a username may both hold underscores, so a receipt shows where the title ends.
    # Without one, the title is what all the names start with.
    titles = [prefix.removesuffix(login) for prefix, (_, login) in signed.items()]
    shared = shared_start(titles or [upload.prefix for upload, _ in found.uploads])
    title = shared[: shared.rfind("_") + 1]
    parts = []
    for (prefix, time, file), under in found.uploads:
        name, login = signed.get(prefix, ("", prefix.removeprefix(title)))
        person = Person(login, name, {"login": login})
        parts.append(Sent(person, time, prefix, renamed(under, file)))
    return Found(latest(parts), found.strays)
