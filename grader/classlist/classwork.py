"""Bring the download, the roster, overrides and marks together, before anything is run."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from grader.classlist import marks, moodle_status, people, regrades, roster, table
from grader.classlist.kinds import Classlist
from grader.classlist.overrides import Override, read_overrides
from grader.common.errors import InputError
from grader.common.files import shown
from grader.common.notes import Note, note
from grader.exercise.exercise import MARKS, OVERRIDES, Config
from grader.exercise.model import Group
from grader.intake import download
from grader.intake.layouts import canvas, moodle
from grader.intake.person import Person
from grader.intake.submission import Handin, Submission


@dataclass(frozen=True)
class Classwork:
    layout: str
    submissions: list[Submission]
    missing: list[Submission]
    overrides: dict[str, Override]
    marks: dict[str, marks.Marks]
    chosen_files: dict[str, str]
    left_out: list[Note]
    unmatched: list[Note]
    doubts: list[Note]
    """About the class as a whole. Those about one student are on their hand-in."""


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


def _newcomers(overrides: list[Override], submissions: list[Submission]) -> list[Submission]:
    """Add those whose work came by email. Without a roster, only their override tells of them."""
    newcomers = []
    for override in filter(regrades.has_file_beside, overrides):
        if not _assign([override], submissions, []):
            person = Person(override.student, labels=(override.student,))
            doubt = note(Classlist.ADDED_BY_OVERRIDE, override.place)
            newcomers.append(Submission(Handin(person, doubts=[doubt]), {}))
    return newcomers


def _amended(
    enrolled: roster.Enrolment, overrides: dict[str, Override], config: Config
) -> tuple[list[Submission], list[Submission], dict[str, str]]:
    """Apply the overrides, giving what there is to grade, who is missing and the files chosen."""
    present, missing = list(enrolled.submissions), []
    for absent in enrolled.missing:
        override = overrides.get(absent.handin.person.student)
        if override and regrades.has_file_beside(override):
            present.append(absent)
        else:
            missing.append(regrades.still_missing(absent, override))
    chosen = {}
    for index, submission in enumerate(present):
        student = submission.handin.person.student
        if override := overrides.get(student):
            present[index], chosen[student] = regrades.amended(submission, override, config)
    return present, missing, chosen


def _unread_statuses(handins: list[Handin]) -> list[Note]:
    """Give one doubt for all unread Moodle statuses, since another language affects everyone."""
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


def _left_behind(config: Config) -> Iterator[Note]:
    """Tell of overrides and marks, here or beside the config, that the config does not read."""
    used = [path for path in (config.overrides, *config.marks) if path]
    for key, name in (("overrides", OVERRIDES), ("marks", MARKS)):
        for path in map(Path, dict.fromkeys((name, shown(config.folder / name)))):
            if path.is_file() and not any(map(path.samefile, used)):
                yield note(Classlist.LEFT_BEHIND, shown(config.path), key, file=str(path))


def collect(
    config: Config,
    names: tuple[str, ...],
    manual: Sequence[Group],
    path: Path,
    roster_path: Path | None,
    out: Path | None,
) -> Classwork:
    """Read the class's work. `names` are the functions and classes that the cases use."""
    overrides = read_overrides(config, names)
    listing = table.read(roster_path) if roster_path else None
    listed_people = [person for person, _ in listing.people.values()] if listing else []
    own_files = [own for own in (out, roster_path, *config.marks) if own]
    found = download.read(path, config.file_name, own_files, listed_people, config.files)
    enrolled = (
        roster.enrol(found.submissions, listing)
        if listing
        else roster.Enrolment(found.submissions, [], [])
    )
    doubts = [*_left_behind(config), *enrolled.doubts, *found.doubts]
    if not listing:
        enrolled = replace(enrolled, missing=_newcomers(overrides, enrolled.submissions))
    assigned = _assign(overrides, enrolled.submissions + enrolled.missing, doubts)
    submissions, missing, chosen = _amended(enrolled, assigned, config)
    handins = [submission.handin for submission in submissions]
    doubts += _unread_statuses(handins)
    everyone = [submission.handin for submission in (*submissions, *missing)]
    given = marks.read(config.marks, manual, everyone, doubts)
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
        submissions,
        missing,
        assigned,
        given,
        chosen,
        found.left_out,
        enrolled.unmatched,
        doubts,
    )
