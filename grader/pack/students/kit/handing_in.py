"""Read a student's file together with its folder, as if the folder had been handed in."""

import re
from collections.abc import Collection
from pathlib import Path

from grader.common import text
from grader.intake import entries as listing
from grader.intake.data_files import DataReader
from grader.intake.entries import Entry, by_top
from grader.intake.person import Person
from grader.intake.refusals import Refused
from grader.intake.submission import (
    MOST_SOURCE_BYTES,
    MOST_SOURCE_FILES,
    Handin,
    Submission,
    gather,
)

CODE = (".py", ".ipynb")
_MOST_ENTRIES = MOST_SOURCE_FILES - 1
"""A folder with more, such as Downloads, is not all one piece of work."""


def _is_usable(entry: Entry) -> bool:
    """Whether code could import or open it. A stray file must not make the work unreadable."""
    name = entry.name.lower().removesuffix(".txt")
    if entry.refusal or entry.is_folder or name.endswith((".zip", ".ipynb")):
        return False
    return not name.endswith(".py") or entry.size_bytes <= MOST_SOURCE_BYTES


def _mentioned(own: Entry, others: list[Entry]) -> list[Entry]:
    """The files and folders that the code names, and those that their code names in turn."""
    unused, found = by_top(others), [own]
    for entry in found:
        if not entry.name.endswith(CODE):
            continue
        try:
            source = text.decode(entry.read(MOST_SOURCE_BYTES))
        except Refused:
            continue
        words = set(re.findall(r"\w+", source))
        for top in [top for top in unused if top in source or top.removesuffix(".py") in words]:
            found += unused.pop(top)
    return found[1:]


def with_folder(path: Path, kit: Path, given: Collection[str]) -> tuple[Submission, str]:
    """The submission, and the file to grade if it has several.

    The folder is the kit's if the file is somewhere in that, and otherwise the file's own.
    """
    path, kit = path.parent.resolve() / path.name, kit.resolve()
    folder = kit if kit in path.parents else path.parent
    own = listing.of_file(path)
    own = own.at(*path.parent.relative_to(folder).parts, *own.parts)
    chosen = own.name.removesuffix(path.suffix) + ".py"
    try:
        listed = listing.without_clutter(listing.of_folder(folder, most=_MOST_ENTRIES))
    except Refused:
        listed = []
    others = [e for e in listed if _is_usable(e) and e.name not in (chosen, *given)]
    if len(listed) >= _MOST_ENTRIES:
        others = _mentioned(own, others)[:_MOST_ENTRIES]
    submission = gather(Handin(Person(path.stem), [own, *others]), DataReader(given))
    return submission, chosen if chosen in submission.files and len(submission.files) > 1 else ""
