"""English for every kind of note. Each module has the sentences for one `kinds.py` or two."""

from grader.common.notes import Note
from grader.reports.wording import classlist, intake, judging, running
from grader.reports.wording.sentences import Sentences, fill

SENTENCES: tuple[Sentences, ...] = (
    classlist.SENTENCES,
    running.SENTENCES,
    intake.SENTENCES,
    judging.SENTENCES,
)
# Kinds are text, so two packages could have one of the same name. Their classes keep them apart.
_BY_KIND = {(type(kind), kind): text for table in SENTENCES for kind, text in table.items()}


def say(note: Note) -> str:
    return fill(_BY_KIND[type(note.kind), note.kind], note, say)
