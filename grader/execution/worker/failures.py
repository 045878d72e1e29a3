"""Describe an exception in the student's terms: its type, its message and their own line."""

import re
import sys
from collections import Counter
from dataclasses import dataclass

from grader.execution.worker.sources import Sources
from grader.text import shorten

_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")
_STANDARD_PATH = re.compile("|".join(re.escape(folder) + r"[\\/]" for folder in sys.path if folder))
_PYTHON_2_NAMES = ("xrange", "raw_input", "unicode", "basestring", "unichr")


def without_addresses(text: str) -> str:
    return _ADDRESS.sub("", text)


@dataclass(frozen=True)
class Failure:
    message: str
    file: str
    line: int
    missing_package: str

    @property
    def place(self) -> str:
        return f"{self.file} line {self.line}"


def describe(error: BaseException, sources: Sources) -> Failure:
    places = []
    trace = error.__traceback__
    while trace:
        file = trace.tb_frame.f_code.co_filename
        if file in sources.texts:
            places.append((file, trace.tb_lineno or 0))
        trace = trace.tb_next
    try:
        text = _STANDARD_PATH.sub("", without_addresses(str(error)[:2000]))
    except Exception:
        text = ""
    package = ""
    if isinstance(error, RecursionError) and places:
        # Where exactly the stack ran out is chance; the line that repeats is the cause.
        places = [Counter(places).most_common(1)[0][0]]
        text = "maximum recursion depth exceeded"
    elif isinstance(error, ModuleNotFoundError) and error.name and "." not in error.name:
        package = shorten(error.name, 60)
        text = f"the package {package} is not available"
    elif isinstance(error, NameError) and error.name in _PYTHON_2_NAMES:
        text += " (this is Python 2; the exercise needs Python 3)"
    elif isinstance(error, EOFError):
        text = "there is no input to read while grading"
    elif isinstance(error, SyntaxError) and error.filename and error.filename in sources.texts:
        text = sources.explain(error.filename, error).replace(f"{type(error).__name__}: ", "", 1)
    message = type(error).__name__ + (f": {text}" if text else "")
    file, line = places[-1] if places else ("", 0)
    return Failure(shorten(message, 300), file, line, package)
