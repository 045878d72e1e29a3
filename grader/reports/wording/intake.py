"""Words for the notes of `intake/`."""

from grader.intake import refusals
from grader.intake.kinds import Intake, Refusal
from grader.notes import Note
from grader.reports.wording.sentences import Say, Sentences
from grader.text import counted, listed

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
        f"not Python, so not read: {listed(note.details, _MOST_FILES_NAMED)}"
    ),
    Intake.REFUSED: _refused,
    Intake.NO_PYTHON: "no Python file",
    Intake.ONLY_OTHER_FILES: lambda note, say: (
        f"no Python file, only {listed(note.details, _MOST_FILES_NAMED_WITHOUT_PYTHON)}"
    ),
    Intake.TOO_MANY_FILES: "more than {0} files were handed in",
    Intake.TOO_MUCH_TO_UNPACK: "its zips and notebooks come to over {0} MB",
    Intake.TOO_MUCH_PYTHON: "more than {0} Python files or {1} MB of code",
    Intake.LEFT_OUT: lambda note, say: refusals.with_reason(note),
}
