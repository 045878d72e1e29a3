"""Bring the download, the roster and the overrides together, before anything is run."""

from dataclasses import dataclass
from pathlib import Path

from grader.classlist import moodle_status, people, roster, table
from grader.classlist.kinds import Classlist
from grader.classlist.overrides import Override, read_overrides
from grader.errors import InputError
from grader.exercise.config import Config
from grader.intake import download
from grader.intake.layouts import canvas, moodle
from grader.intake.person import Person
from grader.intake.submission import Handin, Submission
from grader.notes import Note, note
from grader.text import listed


@dataclass(frozen=True)
class Classwork:
    layout: str
    submissions: list[Submission]
    missing: list[Submission]
    overrides: dict[str, Override]
    chosen_files: dict[str, str]
    left_out: list[Note]
    unmatched: list[Note]
    doubts: list[Note]
    """About the class as a whole. Those about one student are on their hand-in."""


def _chosen_file(submission: Submission, override: Override) -> str:
    wanted = override.file.replace("\\", "/").replace(".ipynb", ".py")
    files = [name for name in submission.files if name == wanted]
    files = files or [name for name in submission.files if name.endswith(f"/{wanted}")]
    if len(files) != 1:
        choices = listed(submission.files) or "none"
        raise InputError(
            f"{override.place}: {override.file} is not one file of {override.student}'s. "
            f"Choose from: {choices}."
        )
    return files[0]


def _assign(
    overrides: list[Override], everyone: list[Submission], doubts: list[Note]
) -> dict[str, Override]:
    """Find each override's student: by their exact `student`, else by any id or name of theirs."""
    students = [submission.handin.person for submission in everyone]
    exact = {person.student for person in students}
    assigned = {override.student: override for override in overrides if override.student in exact}
    others = [override for override in overrides if override.student not in exact]
    if not others:
        return assigned
    matching = people.match([Person(o.student, labels=(o.student,)) for o in others], students)
    # Matching leaves two overrides for one student in doubt. Pair both, to report them below.
    pairs = matching.pairs | {
        i: min(rows) for i, rows in matching.doubtful.items() if len(rows) == 1
    }
    for index, override in enumerate(others):
        if index not in pairs:
            doubts.append(note(Classlist.OVERRIDE_UNUSED, override.place, override.student))
        elif assigned.setdefault(students[pairs[index]].student, override) is not override:
            raise InputError(
                f"{override.place}: {students[pairs[index]]} has two overrides. Merge them."
            )
    return assigned


def _unread_statuses(handins: list[Handin]) -> list[Note]:
    """One doubt for them all, since a worksheet in another language affects everyone."""
    unread = [
        handin
        for handin in handins
        if handin.moodle_status is not None
        and not moodle_status.read(handin.moodle_status).understood
    ]
    if not unread:
        return []
    people_affected = (handin.person for handin in unread)
    return [note(Classlist.MOODLE_STATUS_UNREAD, unread[0].moodle_status, *people_affected)]


def collect(config: Config, path: Path, roster_path: Path | None, out: Path | None) -> Classwork:
    overrides = read_overrides(config.overrides, config.late)
    listing = table.read(roster_path) if roster_path else None
    found = download.read(path, config.file_name, [own for own in (out, roster_path) if own])
    enrolled = (
        roster.enrol(found.submissions, listing)
        if listing
        else roster.Enrolment(found.submissions, [], [])
    )
    doubts: list[Note] = []
    assigned = _assign(overrides, enrolled.submissions + enrolled.missing, doubts)
    chosen = {
        student: _chosen_file(submission, assigned[student])
        for submission in enrolled.submissions
        if (student := submission.handin.person.student) in assigned and assigned[student].file
    }
    handins = [submission.handin for submission in enrolled.submissions]
    doubts += _unread_statuses(handins)
    # Canvas marks every late file, so there a download without marks means that nobody was late.
    if (
        config.late
        and found.layout != canvas.NAME
        and not any(h.submitted_at or h.marked_late for h in handins)
    ):
        if found.layout == moodle.NAME and not listing:
            doubts.append(note(Classlist.NO_TIMES_WITHOUT_WORKSHEET))
        else:
            doubts.append(note(Classlist.NO_TIMES))
    return Classwork(
        found.layout,
        enrolled.submissions,
        enrolled.missing,
        assigned,
        chosen,
        found.left_out,
        enrolled.unmatched,
        doubts,
    )
