"""English for every kind of note. Each module has the sentences for one `kinds.py` or two."""

from grader.common.notes import Note
from grader.reports.wording import classlist, intake, judging, running
from grader.reports.wording.sentences import Sentences, fill

SENTENCES: tuple[Sentences, ...] = (
    running.SENTENCES,
    intake.SENTENCES,
    judging.SENTENCES,
    classlist.SENTENCES,  # Last, because a students' kit lacks it.
)


def say(note: Note) -> str:
    # Kinds are text, so two packages could have equal ones. Only `is` keeps them apart.
    texts = (text for table in SENTENCES for kind, text in table.items() if kind is note.kind)
    return fill(next(texts), note, say)
