"""Bring the download, the roster and the overrides together, before anything is run."""

from dataclasses import dataclass
from pathlib import Path

from grader.classlist import people, roster, table
from grader.classlist.people import Person
from grader.errors import InputError
from grader.exercise import policy
from grader.exercise.config import Config
from grader.exercise.policy import Override
from grader.intake import download
from grader.intake.submission import Submission
from grader.text import listed


@dataclass(frozen=True)
class Classwork:
    layout: str
    submissions: list[Submission]
    missing: list[Submission]
    overrides: dict[str, Override]
    chosen_files: dict[str, str]
    left_out: list[str]
    unmatched: list[str]
    warnings: list[str]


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
    overrides: list[Override], everyone: list[Submission], warnings: list[str]
) -> dict[str, Override]:
    """By the `student` of the report where that is given, else as a roster is matched."""
    students = [submission.handin.person for submission in everyone]
    exact = {person.student for person in students}
    assigned = {override.student: override for override in overrides if override.student in exact}
    others = [override for override in overrides if override.student not in exact]
    if not others:
        return assigned
    matching = people.match([Person(o.student, labels=(o.student,)) for o in others], students)
    # Two keys for one student leave each other in doubt, and are reported below.
    pairs = matching.pairs | {
        i: min(rows) for i, rows in matching.doubtful.items() if len(rows) == 1
    }
    for index, override in enumerate(others):
        if index not in pairs:
            warnings.append(
                f"{override.place}: {override.student} is not one student of this run, "
                "so the override was not used"
            )
        elif assigned.setdefault(students[pairs[index]].student, override) is not override:
            raise InputError(
                f"{override.place}: {students[pairs[index]]} has two overrides. Merge them."
            )
    return assigned


def collect(config: Config, path: Path, roster_path: Path | None, out: Path | None) -> Classwork:
    overrides = policy.read_overrides(config.overrides, config.late)
    listing = table.read(roster_path) if roster_path else None
    found = download.read(path, config.file_name, [own for own in (out, roster_path) if own])
    enrolled = (
        roster.enrol(found.submissions, listing)
        if listing
        else roster.Enrolment(found.submissions, [], [])
    )
    warnings: list[str] = []
    assigned = _assign(overrides, enrolled.submissions + enrolled.missing, warnings)
    chosen = {
        student: _chosen_file(submission, assigned[student])
        for submission in enrolled.submissions
        if (student := submission.handin.person.student) in assigned and assigned[student].file
    }
    handins = [submission.handin for submission in enrolled.submissions]
    if (
        config.late
        and found.layout != "Canvas"
        and not any(h.submitted_at or h.marked_late for h in handins)
    ):
        hint = " (Moodle's are in the worksheet: pass it as --roster)" * (
            found.layout == "Moodle" and not listing
        )
        warnings.append(
            f"the late rule changed nothing, since no submission has a time or a late mark{hint}"
        )
    return Classwork(
        found.layout,
        enrolled.submissions,
        enrolled.missing,
        assigned,
        chosen,
        found.left_out,
        enrolled.unmatched,
        warnings,
    )
