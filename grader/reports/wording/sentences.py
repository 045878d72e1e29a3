"""Put a note's parts into the sentence for its kind."""

from collections.abc import Callable, Mapping
from enum import StrEnum

from grader.common.cells import CellNote
from grader.common.notes import Note
from grader.common.text import listed

Say = Callable[[Note], str]
Sentence = str | Callable[[Note, Say], str]
"""A function, or a template with these fields:

{0}, {1}, ...   one of the details
{all}           all the details as a list; {rest} leaves out the first
{file}          the file, or the notebook that it was read from
{line}          "line N" or "cell C line N"; {place} is the file and the line
{at}            the place and a colon, or nothing when there is no place
{cause}         the cause, in words
"""
Sentences = Mapping[StrEnum, Sentence]
# A note from a student's process may have too few details. Those that it lacks are left blank.
_BLANKS = ("",) * 8


def _file(note: Note) -> str:
    return note.notebook if note.file and isinstance(note, CellNote) else note.file


def line_of(note: Note) -> str:
    if isinstance(note, CellNote) and note.cell:
        return f"cell {note.cell} line {note.cell_line}"
    return f"line {note.line}"


def place(note: Note) -> str:
    return f"{_file(note)} {line_of(note)}" if note.file and note.line else _file(note)


def fill(sentence: Sentence, note: Note, say: Say) -> str:
    if callable(sentence):
        return sentence(note, say)
    return sentence.format(
        *note.details,
        *_BLANKS,
        all=listed(note.details),
        rest=listed(note.details[1:]),
        file=_file(note),
        line=line_of(note),
        place=place(note),
        at=f"{place(note)}: " if note.file else "",
        cause=say(note.cause) if note.cause else "",
    )
