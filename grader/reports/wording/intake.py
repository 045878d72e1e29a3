"""Words for the notes of `intake/`."""

from grader.common.notes import Note
from grader.common.text import counted, listed
from grader.intake import refusals
from grader.intake.kinds import Intake, Refusal
from grader.reports.wording.sentences import Say, Sentences

_MOST_FILES_NAMED = 3
_MOST_FILES_NAMED_WITHOUT_PYTHON = 5


def _refused(note: Note, say: Say) -> str:
    files = (f"{each.file} {say(each)}" for each in refusals.separated(note))
    return f"refused: {listed(files, _MOST_FILES_NAMED)}"


SENTENCES: Sentences = {
    **{kind: lambda note, say: refusals.phrase(note) for kind in Refusal},
    Intake.LATEST_ATTEMPT: lambda note, say: (
        f"graded the latest of {counted(int(note.details[0]), 'attempt')}"
    ),
    Intake.ACTIVE_ATTEMPT: "graded the active one of {0} attempts",
    Intake.EARLIER_HAS_CODE: "an earlier attempt has code",
    Intake.GROUP: "handed in by a group of {0}",
    Intake.REPLACES_OLDER: lambda note, say: (
        f"{note.file} replaces the older {', '.join(note.details)}"
    ),
    Intake.NOTEBOOK_READ: "the code cells of {file} were read as {0}",
    Intake.NOT_PYTHON: lambda note, say: (
        f"not Python, so not graded: {listed(note.details, _MOST_FILES_NAMED)}"
    ),
    Intake.TOO_MUCH_DATA: lambda note, say: (
        f"left out, as the files beside the code may come to {note.details[0]} MB in "
        f"{note.details[1]} files: {listed(note.details[2:], _MOST_FILES_NAMED)}"
    ),
    Intake.DATA_UNREADABLE: "left out: {file} {cause}",
    Intake.REFUSED: _refused,
    Intake.NO_PYTHON: "no Python file",
    Intake.ONLY_OTHER_FILES: lambda note, say: (
        f"no Python file, only {listed(note.details, _MOST_FILES_NAMED_WITHOUT_PYTHON)}"
    ),
    Intake.TOO_MANY_FILES: "more than {0} files were handed in",
    Intake.TOO_MUCH_TO_UNPACK: "its zips and notebooks come to over {0} MB",
    Intake.TOO_MUCH_PYTHON: "more than {0} Python files or {1} MB of code",
    Intake.SECOND_COPY: (
        "{rest} may be one student's. Keep only the one to grade, under the name {0}. "
        "If they are different people, give a --roster with the login of each"
    ),
    Intake.ONLY_COPIES: lambda note, say: (
        f"{listed(note.details[2:])} may be the work of {note.details[1]}. If so, keep only the "
        f"one to grade, under the name {note.details[0]}. If not, add its login to the roster"
    ),
    Intake.TAKEN_AS_ONE: (
        "{all} were read as one student's. If they are not, give a folder that has "
        "a subfolder for each student"
    ),
    Intake.MIXED_ATTEMPTS: (
        "{all} were read as one student's attempts, and the latest was graded. "
        "If some are another student's or another assignment's, move those out"
    ),
    Intake.OUTSIDE_LAYOUT: (
        "this is not named as {0} names its files, and was graded as a student of its own. "
        "If it is not one, move it out"
    ),
    Intake.CODE_LEFT_OUT: (
        "Code that is not named as {0} names its files was not graded: {rest}. "
        "If it is a student's, name it like the others"
    ),
    Intake.CODE_PAGE_GUESSED: (
        "this name is not in UTF-8, and was read in code page {0}. "
        "If it is misspelt, unpack the download and correct the name"
    ),
    Intake.LEFT_OUT: lambda note, say: refusals.with_reason(note),
}
