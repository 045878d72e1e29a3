"""English for every kind of note. Each module has the sentences for one `kinds.py` or two."""

import functools

from grader.common.notes import Kind, Note
from grader.reports.wording import classlist, intake, judging, running
from grader.reports.wording.sentences import Sentence, Sentences, fill

SENTENCES: tuple[Sentences, ...] = (
    running.SENTENCES,
    intake.SENTENCES,
    judging.SENTENCES,
    classlist.SENTENCES,  # Last, because a students' kit lacks it.
)


@functools.lru_cache(maxsize=None, typed=True)
def _sentence(wanted: Kind) -> Sentence:
    """Find a kind's sentence. Kinds are text, so only `is` keeps two packages' equal ones apart."""
    return next(text for table in SENTENCES for kind, text in table.items() if kind is wanted)


def say(note: Note) -> str:
    return fill(_sentence(note.kind), note, say)
