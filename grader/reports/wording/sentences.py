"""Put a note's parts into the sentence for its kind."""

import re
from collections.abc import Callable, Mapping, Sequence
from string import Formatter

from grader.common.cells import CellNote
from grader.common.notes import Kind, Note
from grader.common.text import counted, listed, separator

Say = Callable[[Note], str]
Sentence = str | tuple[str, ...] | Callable[[Note, Say], str]
"""A template, a choice of templates, or a function.

Of a choice, the first with no blank part is used, or else the last. A template may use the fields
that its kind declares. `{days:day}` is "1 day" or "2 days", and `{files:3}` names 3 of a list.

{file}   the file, or the notebook that it was read from
{line}   "line N" or "cell C line N"; {place} is the file and the line
{at}     the place and a colon, or nothing when there is no place
{cause}  the cause, in words
"""
Sentences = Mapping[Kind, Sentence]
_COUNT = re.compile("[0-9]{1,18}")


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
    return separator(items).join(items) + ("" if more in ("", "0") else f" and {more} more")


class _Filler(Formatter):
    def __init__(self, note: Note) -> None:
        self._note = note

    def format_field(self, value: str | tuple[str, ...], spec: str) -> str:
        if isinstance(value, tuple):
            return listed(value, int(spec)) if spec else list_text(self._note, value)
        if not spec:
            return value
        # A student's process may send anything in place of a number.
        return counted(int(value), spec) if _COUNT.fullmatch(value) else f"{value} {spec}s"


def fill(sentence: Sentence, note: Note, say: Say) -> str:
    if callable(sentence):
        return sentence(note, say)
    parts = {
        **note.fields,
        **note.lists,
        "file": _file(note),
        "line": line_of(note),
        "place": place(note),
        "at": f"{place(note)}: " if note.file else "",
        "cause": say(note.cause) if note.cause else "",
    }
    filler = _Filler(note)
    *choices, last = [sentence] if isinstance(sentence, str) else sentence
    whole = (c for c in choices if all(parts[name] for _, name, _, _ in filler.parse(c) if name))
    return filler.vformat(next(whole, last), (), parts)
