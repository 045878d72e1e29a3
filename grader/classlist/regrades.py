"""Change a hand-in as its override asks, before it is run: other files, or another time."""

import os
from dataclasses import replace

from grader.classlist.kinds import Classlist
from grader.classlist.overrides import Override
from grader.common.errors import InputError
from grader.common.notes import Note, note
from grader.common.text import listed
from grader.exercise.exercise import Config
from grader.intake.submission import Submission, read_one


def has_file_beside(override: Override) -> bool:
    return bool(override.file) and os.path.exists(override.file_beside)


def _with_doubt(submission: Submission, doubt: Note) -> Submission:
    handin = submission.handin
    return replace(submission, handin=replace(handin, doubts=[*handin.doubts, doubt]))


def _own_files(submission: Submission, override: Override) -> list[str]:
    wanted = override.file.replace("\\", "/").replace(".ipynb", ".py")
    files = [name for name in submission.files if name == wanted]
    return files or [name for name in submission.files if name.endswith(f"/{wanted}")]


def _replaced(submission: Submission, override: Override, config: Config) -> Submission:
    """Put the work that lies beside the overrides file in place of whatever was handed in."""
    about = f"{override.place}: {override.file}"
    if config.reference.resolve().is_relative_to(override.file_beside.resolve()):
        raise InputError(f"{about} is or holds the reference. Name the student's own work.")
    try:
        sent = read_one(override.file_beside, config.files)
    except InputError as error:
        raise InputError(f"{override.place}: {error}") from None
    if not sent.files:
        raise InputError(
            f"{about} holds no Python that can be read. Give a .py file, a notebook, a zip or a "
            "folder, or set `score:`."
        )
    replaced = replace(sent, handin=replace(submission.handin, in_doubt=False))
    if config.late and not override.submitted_at and override.score is None:
        return _with_doubt(replaced, note(Classlist.FILE_WITHOUT_TIME, file=override.file))
    return replaced


def _with_file(
    submission: Submission, override: Override, config: Config
) -> tuple[Submission, str]:
    own, beside = _own_files(submission, override), has_file_beside(override)
    submission = replace(submission, handin=replace(submission.handin, held=None))
    if beside and not own:
        return _replaced(submission, override, config), ""
    if len(own) != 1:
        raise InputError(
            f"{override.place}: {override.file} is not one file of {override.student}'s. "
            f"Choose from: {listed(submission.files) or 'none'}. "
            "Work that came another way goes beside the overrides file."
        )
    if beside:
        submission = _with_doubt(submission, note(Classlist.FILE_IN_BOTH, file=override.file))
    return submission, own[0]


def amended(submission: Submission, override: Override, config: Config) -> tuple[Submission, str]:
    """The submission to grade, and the file of it to run if the teacher chose one."""
    if override.submitted_at:
        handin = replace(submission.handin, submitted_at=override.submitted_at)
        submission = replace(submission, handin=handin)
    return _with_file(submission, override, config) if override.file else (submission, "")


def still_missing(absent: Submission, override: Override | None) -> Submission:
    """Hold an absent student's grade if their override names a file, which was not found."""
    if not (override and override.file):
        return absent
    held = note(Classlist.FILE_NOT_FOUND, override.place, file=override.file)
    return replace(absent, handin=replace(absent.handin, held=held))
