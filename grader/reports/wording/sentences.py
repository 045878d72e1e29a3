"""Put a note's parts into the sentence for its kind."""

from collections.abc import Callable, Mapping, Sequence

from grader.common.cells import CellNote
from grader.common.notes import Kind, Note
from grader.common.text import listed

Say = Callable[[Note], str]
Sentence = str | Callable[[Note, Say], str]
"""A function, or a template. A template may use the fields that its kind declares, and these:

{file}   the file, or the notebook that it was read from
{line}   "line N" or "cell C line N"; {place} is the file and the line
{at}     the place and a colon, or nothing when there is no place
{cause}  the cause, in words
"""
Sentences = Mapping[Kind, Sentence]


def _file(note: Note) -> str:
    return note.notebook if note.file and isinstance(note, CellNote) else note.file


def line_of(note: Note) -> str:
    if isinstance(note, CellNote) and note.cell:
        return f"cell {note.cell} line {note.cell_line}"
    return f"line {note.line}"


def place(note: Note) -> str:
    return f"{_file(note)} {line_of(note)}" if note.file and note.line else _file(note)


def list_text(note: Note, items: Sequence[str]) -> str:
    """One of the note's lists in words, with a count of the items that are left out."""
    more = note.fields.get("more")
    if more is None:
        return listed(items)
    return ", ".join(items) + ("" if more in ("", "0") else f" and {more} more")


def fill(sentence: Sentence, note: Note, say: Say) -> str:
    if callable(sentence):
        return sentence(note, say)
    return sentence.format(
        **note.fields,
        **{name: list_text(note, items) for name, items in note.lists.items()},
        file=_file(note),
        line=line_of(note),
        place=place(note),
        at=f"{place(note)}: " if note.file else "",
        cause=say(note.cause) if note.cause else "",
    )
