"""Describe an exception in the student's terms: its type, its message and their own line."""

import re
import sys
import zlib
from collections import Counter
from collections.abc import Container
from traceback import walk_tb
from typing import Any

from grader.common.notes import Note
from grader.common.text import shorten
from grader.protocol.kinds import Running
from grader.protocol.steps import UNUSABLE
from grader.worker.source.sources import Sources

_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")
_DEFAULT_REPR_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]{5,}(?=>)")
_STANDARD_PATH = re.compile("|".join(re.escape(folder) + r"[\\/]" for folder in sys.path if folder))
_PYTHON_2_NAMES = ("xrange", "raw_input", "unicode", "basestring", "unichr")
_LONGEST_SHOWN = 300
_LONGEST_COMPARED = 900
_LONGEST_NAME = 100
_MOST_BASES = 20
# Python's own words, less the part that says where the stack happened to run out.
_RECURSION = "maximum recursion depth exceeded"


class TimeUp(BaseException):
    """Ends a case without the cost of a new process. If it is caught, the parent kills us."""


def without_addresses(text: str) -> str:
    """Take addresses, which differ from run to run, out of text that is shown."""
    return _ADDRESS.sub("", text)


def without_object_addresses(text: str) -> str:
    """Take objects' addresses out of text that is compared. Other numbers stay."""
    return _DEFAULT_REPR_ADDRESS.sub("", text)


def _message(error: BaseException) -> str:
    try:
        return str(error)
    except Exception:
        return ""


def type_names(error: BaseException) -> list[str]:
    return [shorten(kind.__name__, _LONGEST_NAME) for kind in type(error).__mro__[:_MOST_BASES]]


def comparable_text(error: BaseException) -> str:
    """The exception's message. A checksum stands in for the end of a long one."""
    text = without_object_addresses(_message(error))
    if len(text) <= _LONGEST_COMPARED:
        return text
    return f"{text[:_LONGEST_COMPARED]}...{zlib.crc32(ascii(text).encode()):08x}"


def unusable(fault: Note) -> dict[str, Any]:
    """What a step observes when it needs something that the submission lacks."""
    return {"error": fault, "error_types": [UNUSABLE]}


def places_in(files: Container[str], error: BaseException) -> list[tuple[str, int]]:
    """The lines of these files through which the exception passed, the innermost last."""
    places = ((frame.f_code.co_filename, line or 0) for frame, line in walk_tb(error.__traceback__))
    return [place for place in places if place[0] in files]


def describe(error: BaseException, sources: Sources) -> Note:
    if syntax_error := sources.left_out.behind(error):
        return syntax_error
    places = places_in(sources.texts, error)
    name = shorten(type(error).__name__, _LONGEST_NAME)
    if isinstance(error, RecursionError) and places:
        # Where exactly the stack ran out is chance; the line that repeats is the cause.
        return Note(Running.EXCEPTION, (name, _RECURSION), *Counter(places).most_common(1)[0][0])
    file, line = places[-1] if places else ("", 0)
    if isinstance(error, ModuleNotFoundError) and error.name and "." not in error.name:
        return Note(Running.MISSING_PACKAGE, (shorten(error.name, 60), name), file, line)
    if isinstance(error, EOFError):
        return Note(Running.NO_INPUT, (name,), file, line)
    if isinstance(error, SyntaxError) and error.filename and error.filename in sources.texts:
        fault = sources.explain(error.filename, error)
        return Note(Running.BROKEN_IMPORT, (name,), file, line, fault)
    python_2 = isinstance(error, NameError) and getattr(error, "name", "") in _PYTHON_2_NAMES
    text = _STANDARD_PATH.sub("", without_addresses(_message(error)[:2000]))
    kind = Running.PYTHON_2 if python_2 else Running.EXCEPTION
    return Note(kind, (name, shorten(text, _LONGEST_SHOWN)), file, line)
