"""Open what the teacher pointed at, recognise its layout and read everyone's files."""

import contextlib
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from grader.common.errors import InputError
from grader.common.notes import Note, note
from grader.common.text import listed
from grader.intake import entries as listing
from grader.intake.data_files import DataReader
from grader.intake.entries import Entry, by_top
from grader.intake.kinds import Intake
from grader.intake.layouts import (
    blackboard,
    brightspace,
    canvas,
    gradescope,
    moodle,
    plain,
    repeats,
)
from grader.intake.layouts.common import Found, has_code, renamed
from grader.intake.person import Person
from grader.intake.refusals import Refused, megabytes
from grader.intake.submission import Handin, Submission, gather, list_path, single_handin

MOST_CLASS_SOURCE_BYTES = 400_000_000
_MOST_LEFT_OUT_NAMED = 5
_ONE_SUBMISSION = "one submission"
_LAYOUTS = (gradescope, moodle, blackboard, brightspace, canvas)


@dataclass(frozen=True)
class Download:
    layout: str
    submissions: list[Submission]
    left_out: list[Note]
    """Files that are nobody's submission."""
    doubts: list[Note]
    """About the download as a whole."""


def _inside(entries: list[Entry]) -> list[Entry]:
    """What is in the one folder that encloses everything, if there is such a folder."""
    return renamed(entries, "") if len(by_top(entries)) == 1 else []


def _recognise(entries: list[Entry], file_name: str, zipped: bool) -> tuple[str, Found]:
    level = entries
    while level:
        for layout in _LAYOUTS:
            if found := layout.read(level, file_name):
                return layout.NAME, found
        level = _inside(level)
    # Zipping a folder adds a level. In a folder, a lone subfolder is a class of one.
    while zipped and (inner := _inside(entries)) and file_name not in by_top(inner):
        entries = inner
    return plain.NAME, plain.read(entries, file_name)


def _with_outsiders(layout: str, found: Found, file_name: str, enrolled: set[str]) -> Found:
    """Add code that is not named as the LMS names it, if it is on the roster or is common."""
    outsiders = [
        each for each in plain.read(found.strays, file_name).handins if has_code(each.entries)
    ]
    if len(outsiders) < len(found.handins):
        outsiders = [each for each in outsiders if each.person.student.casefold() in enrolled]
    taken = {handin.person.student for handin in found.handins}
    outsiders = [each for each in outsiders if each.person.student not in taken]
    for handin in outsiders:
        handin.doubts.append(note(Intake.OUTSIDE_LAYOUT, layout))
    theirs = {handin.person.student for handin in outsiders}
    strays = [
        entry
        for top, under in by_top(found.strays).items()
        if plain.student_of(top, under) not in theirs
        for entry in under
    ]
    return Found(found.handins + outsiders, strays)


def _doubt_class_of_one(handin: Handin) -> None:
    """Doubt a lone student, who may be a class in one folder too many or beside the starter."""
    code = [top for top, under in by_top(handin.entries).items() if has_code(under)]
    if len(code) > 1:
        handin.doubts.append(note(Intake.TAKEN_AS_ONE, *code))


def _doubt_spelling(handin: Handin) -> None:
    guesses = {entry.code_page for entry in handin.entries} - {""}
    if guesses and not str(handin.person).isascii():
        handin.doubts.append(note(Intake.CODE_PAGE_GUESSED, min(guesses).removeprefix("cp")))


def read(
    path: Path,
    file_name: str,
    leave: Collection[Path] = (),
    roster: Iterable[Person] = (),
    given: Collection[str] = (),
) -> Download:
    """Read every student's submission from a folder, a zip or a file.

    `leave` are the teacher's own files and folders, which may lie among the students'.
    `given` are the names of the exercise's `files:`, whose copies need not be read.
    """
    enrolled = {key.casefold() for each in roster for key in (*each.ids.values(), *each.labels)}
    with contextlib.ExitStack() as stack:
        try:
            everything = list_path(path, stack, leave)
        except Refused as error:
            raise InputError(
                f"{path} {error}. Give a folder, a zip or a file of submissions."
            ) from None
        entries = listing.without_clutter(everything) if path.suffix != ".py" else everything
        escaping = [entry for entry in entries if entry.climbs_out]
        entries = [entry for entry in entries if not entry.climbs_out]
        layout, (handins, strays) = _recognise(entries, file_name, zipped=path.is_file())
        if layout == plain.NAME and path.is_file() and file_name in by_top(entries):
            layout, handins, strays = _ONE_SUBMISSION, [single_handin(path, entries)], []
        elif layout == plain.NAME and any(".git" in entry.parts[1:3] for entry in everything):
            layout = "cloned repositories"
            plain.as_repositories(handins)
            repeats.hold(handins, enrolled, repositories=True)
        elif layout == plain.NAME:
            repeats.hold(handins, enrolled, plain.named_like_repositories(handins))
        else:
            handins, strays = _with_outsiders(layout, Found(handins, strays), file_name, enrolled)
        if len(handins) == 1 and layout in (plain.NAME, _ONE_SUBMISSION):
            _doubt_class_of_one(handins[0])
        for handin in handins:
            _doubt_spelling(handin)
        dropped = [top for top, under in by_top(strays).items() if has_code(under)]
        doubts = [note(Intake.CODE_LEFT_OUT, layout, *dropped)] if dropped else []
        left_out = [
            f"{entry.name} ({entry.refusal})" if entry.refusal else entry.name
            for entry in escaping + strays
            if not entry.is_folder
        ]
        if not handins:
            found = f" Left out: {listed(left_out, _MOST_LEFT_OUT_NAMED)}." if left_out else ""
            raise InputError(
                f"{path} holds no submissions.{found} Give the folder or zip with the "
                "students' files."
            )
        submissions, room = [], MOST_CLASS_SOURCE_BYTES
        read_data = DataReader(given, len(handins))
        for handin in sorted(handins, key=lambda handin: handin.person.student):
            submissions.append(gather(handin, read_data))
            room -= sum(map(len, submissions[-1].files.values()))
            if room < 0:
                limit = megabytes(MOST_CLASS_SOURCE_BYTES)
                raise InputError(f"{path} holds more than {limit} MB of Python. Grade it in parts.")
    return Download(layout, submissions, [note(Intake.LEFT_OUT, x) for x in left_out], doubts)
