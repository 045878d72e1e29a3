"""Put a note's parts into the sentence for its kind."""

from collections.abc import Callable, Mapping
from enum import StrEnum

from grader.notes import Note
from grader.text import listed

Say = Callable[[Note], str]
Sentence = str | Callable[[Note, Say], str]
"""A function, or a template with these fields:

{0}, {1}, ...   one of the details
{all}           all the details as a list; {rest} leaves out the first
{file}, {line}  as they are; {place} is "FILE line N"
{at}            the place and a colon, or nothing when there is no place
{cause}         the cause, in words
"""
Sentences = Mapping[StrEnum, Sentence]
# A note from a student's process may have too few details. Those that it lacks are left blank.
_BLANKS = ("",) * 8


def place(note: Note) -> str:
    return f"{note.file} line {note.line}" if note.file and note.line else note.file


def fill(sentence: Sentence, note: Note, say: Say) -> str:
    if callable(sentence):
        return sentence(note, say)
    return sentence.format(
        *note.details,
        *_BLANKS,
        all=listed(note.details),
        rest=listed(note.details[1:]),
        file=note.file,
        line=note.line,
        place=place(note),
        at=f"{place(note)}: " if note.file else "",
        cause=say(note.cause) if note.cause else "",
    )
