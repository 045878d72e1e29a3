"""Words for the notes of `runner/`.

A student's process can send a note with any details, so nothing here relies on their form.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from grader.common.notes import Note
from grader.common.text import shorten
from grader.protocol.kinds import Running
from grader.reports.wording.sentences import Say, Sentence, Sentences, fill, place

_LONGEST_EXCEPTION = 300
_SIGNALS = {
    "4": "an illegal instruction",
    "6": "an abort",
    "8": "an arithmetic fault",
    "11": "a segfault",
}
_NESTED = " at the top level; the one on {line} is inside "


def _detail(note: Note, index: int) -> str:
    return "".join(note.details[index : index + 1])


def _listed(left_out: str, items: Sequence[str]) -> str:
    more = "" if left_out in ("", "0") else f" and {left_out} more"
    return ", ".join(items) + more


def _line(detail: str) -> str:
    cell, _, line = detail.rpartition(":")
    return f"cell {cell} line {line}" if cell else f"line {line}"


def _defined_twice(note: Note, say: Say) -> str:
    lines = note.details[2:]
    if ":" in "".join(lines):
        where = "in " + _listed(_detail(note, 1), [_line(line) for line in lines])
    else:
        where = "on lines " + _listed(_detail(note, 1), lines)
    return fill("{file} defines {0} ", note, say) + f"{where}; Python uses the last"


def _then_list(template: str, start: int) -> Sentence:
    """The template, followed by the list that begins at the detail `start`."""
    return lambda note, say: (
        fill(template, note, say) + _listed(_detail(note, start), note.details[start + 1 :])
    )


def _exception(note: Note, say: Say, remark: str = "") -> str:
    text = ": ".join(filter(None, note.details)) + remark
    return fill("{at}", note, say) + shorten(text, _LONGEST_EXCEPTION)


def _python_2(note: Note, say: Say) -> str:
    return _exception(note, say, " (this is Python 2; the exercise needs Python 3)")


def _no_input(note: Note, say: Say) -> str:
    lines = _detail(note, 1)
    if not lines:
        return fill("{at}{0}: there is no input to read while grading", note, say)
    typed = "1 line" if lines == "1" else "{1} lines"
    return fill(f"{{at}}asked for more input than there is (this case types {typed})", note, say)


def _broken_import(note: Note, say: Say) -> str:
    # The cause's first detail is the exception's class again, so it is left out.
    fault = say(replace(note.cause, details=note.cause.details[1:])) if note.cause else ""
    return _exception(replace(note, details=(_detail(note, 0), fault)), say)


def _lacks(rest: str = "") -> Callable[[Note, Say], str]:
    """A name with a capital is probably that of a class or a constant."""

    def sentence(note: Note, say: Say) -> str:
        what = "nothing" if _detail(note, 0)[:1].isupper() else "no function"
        return fill("{file} has " + what + " named {0}" + rest, note, say)

    return sentence


def _other_names(note: Note, say: Say) -> str:
    pairs = zip(note.details[2::2], note.details[3::2], strict=False)
    names = _listed(_detail(note, 1), [f"{name} ({_line(line)})" for name, line in pairs])
    return f"{_lacks()(note, say)}; it defines {names}"


def _wrong_signature(note: Note, say: Say) -> str:
    noun = "argument" if _detail(note, 1) == "1" else "arguments"
    return fill("{at}wrong signature: {0}({2}) cannot be called with {1} ", note, say) + noun


def _skipped(note: Note, say: Say, what: str = "a top-level statement") -> str:
    error = note.cause or note
    reason = say(replace(error, file="", line=0)) if note.cause else ""
    if error.file and place(error) != place(note):
        reason += f", at {place(error)}"
    return f"{fill('{at}', note, say)}skipped {what} ({reason})"


def _signalled(note: Note, say: Say) -> str:
    number = _detail(note, 0)
    return f"crashed Python with {_SIGNALS.get(number, f'signal {number}')}"


def assertion_parts(note: Note) -> tuple[str, str, str, str]:
    """Its source and its message, each on one line, with the two values between them."""
    source, left, right, message = (_detail(note, index) for index in range(4))
    source, message = (" ".join(map(str.strip, each.splitlines())) for each in (source, message))
    return source, left, right, message


def _assertion(note: Note, say: Say) -> str:
    source, left, right, message = assertion_parts(note)
    compared = f"compared {left} with {right}" if right else left and f"the value was {left}"
    said = "; ".join(filter(None, (f"{source or 'an assertion'} failed", compared, message)))
    return f"{place(note)}: {said}" if note.file else said


SENTENCES: Sentences = {
    Running.EXCEPTION: _exception,
    Running.PYTHON_2: _python_2,
    Running.MISSING_PACKAGE: "{at}{1}: the package {0} is not available",
    Running.NO_INPUT: _no_input,
    Running.BROKEN_IMPORT: _broken_import,
    Running.ASSERTION: _assertion,
    Running.TEST_SKIPPED: "the test was skipped: {0}",
    Running.EQUAL_TO_ANYTHING: "{at}a value of class {0} claims to equal things that it does not",
    Running.SEVERAL_FILES: _then_list("several files could be the solution: ", 0),
    Running.NOT_TEXT: "{file} is not a text file; hand in the .py file itself",
    Running.FILE_TOO_COMPLEX: "{file} is too large or too deeply nested for Python",
    Running.SOURCE_TOO_COMPLEX: "the source is too large or too deeply nested to read",
    Running.SOURCE_TOO_SLOW: "the source takes too long to read",
    Running.GUESSED_ENCODING: "{file} is not UTF-8, and was read as Windows-1252 (Latin-1)",
    Running.ODD_SPACES: "{file} has no-break or invisible spaces, which were read as plain ones",
    Running.ALSO_DEFINED: _then_list("graded {file}; {0} is also in ", 1),
    Running.DEFINED_TWICE: _defined_twice,
    Running.STARTER_IGNORED: _then_list("graded {file}, since {0} is not yet written in ", 1),
    Running.OTHER_PROGRAMS: _then_list("graded {file}; there is also a program in ", 0),
    Running.UNWRITTEN: _then_list("graded {file}, since the program is not yet written in ", 0),
    Running.SKIPPED_CELL: lambda note, say: _skipped(note, say, "a cell"),
    Running.ONLY_GIVEN_FILES: (
        "{file} is one of the files that the exercise supplies, and no other code was handed in"
    ),
    Running.NO_FUNCTION: _lacks(),
    Running.NESTED_IN_DEFINITION: _lacks(_NESTED + "{1}"),
    Running.NESTED_IN_BLOCK: lambda note, say: (
        _lacks(_NESTED)(note, say) + f"the block that starts on {_line(_detail(note, 1))}"
    ),
    Running.NEAR_NAME: _lacks("; the nearest is {1}, on {line}"),
    Running.OTHER_NAMES: _other_names,
    Running.NOT_A_FUNCTION: "{at}{0} is a value of type {1}, not a function",
    Running.WRONG_SIGNATURE: _wrong_signature,
    Running.NO_PARAMETER: "{at}wrong signature: {0}({2}) has no parameter named {1}",
    Running.UNUSABLE_NAME: "the cases that use {0} cannot run: {cause}",
    Running.LEFT_OUT: "{0} was left out: {cause}",
    Running.TAKEN_FROM: "graded {0} from {file}",
    Running.FORBIDDEN: "{place} uses `{0}`, which is not allowed",
    Running.FORBIDDEN_RECURSION: "{place} uses recursion, which is not allowed",
    Running.NO_RECURSION: "the code at {place} has to use recursion, and does not",
    Running.IGNORED_SLEEP: "{at}ignored a top-level sleep",
    Running.SKIPPED_STATEMENT: _skipped,
    Running.MORE_SKIPPED: "{0} more top-level statements failed",
    Running.STUCK_STATEMENT: "{at}skipped a top-level statement that {cause}",
    Running.TOP_LEVEL_STOPPED: "{at}the top level {cause}",
    Running.TOP_LEVEL_TOO_SLOW: "the top level of the file uses up the time limit",
    Running.CASE_CPU_LIMIT: "did not finish within the limit of {0} s of CPU time for one case",
    Running.CASE_WAIT_LIMIT: "did not finish within the limit of {0} s of waiting for one case",
    Running.ALLOWANCE_LIMIT: "not reached or not finished when the time for all the cases "
    "together ran out ({0} s of CPU time, or {1} s of waiting)",
    Running.ALLOWANCE_LIMIT_ALONE: "did not finish, even alone, within the time for all the cases "
    "together ({0} s of CPU time, or {1} s of waiting)",
    Running.BUSY_IN_LOOP: "{cause}; on a rerun it was busy in the loop at {place}",
    Running.BUSY_IN_RECURSION: "{cause}; on a rerun it was busy in the recursive call at {place}",
    Running.BUSY_AT_LINE: "{cause}; on a rerun it was held up at {place}",
    Running.UNFINISHED: "did not finish",
    Running.OUT_OF_MEMORY: "ran out of memory",
    Running.FOLDER_FULL: "wrote too much to its working folder, or too many files",
    Running.EXITED: "ended the process, with exit code {0}",
    Running.SIGNALLED: _signalled,
    Running.FORGED_REPLY: "wrote to the grader's own channel",
    Running.TOO_MANY_THREADS: "started more than {0} threads",
    Running.TOO_MUCH_DATA: "returned too much data over all cases",
    Running.REFUSED_READ: "tried to read a file or folder that the exercise does not supply",
    Running.REFUSED_CHANGE: "tried to create, change or delete a file outside its working folder",
    Running.REFUSED_SOCKET: "tried to open a network socket, which is not allowed",
    Running.REFUSED_PROCESS: "tried to start a process, which is not allowed",
    Running.REFUSED_SIGNAL: "tried to signal another process, which is not allowed",
    Running.REFUSED_INSPECT: "tried to inspect a process through /proc, which is not allowed",
    Running.REFUSED_TERMINAL: "tried to reach the terminal, which is not allowed",
    Running.REFUSED_OTHER: "asked the system for something that is not allowed while grading",
    Running.REFUSED_LIMITS: "tried to change its resource limits, which is not allowed",
}
