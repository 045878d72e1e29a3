"""Words for the notes of `protocol/`, which a job gives as it runs.

A student's process can send a note with any details, so nothing here relies on their form.
"""

from dataclasses import replace
from functools import partial

from grader.common.notes import Note
from grader.common.text import shorten
from grader.protocol.kinds import Running
from grader.reports.wording.sentences import Say, Sentences, fill, line_of, list_text, place

_LONGEST_EXCEPTION = 300
_SIGNALS = {
    "4": "an illegal instruction",
    "6": "an abort",
    "8": "an arithmetic fault",
    "11": "a segfault",
}
_NESTED = " at the top level; the one on {line} is inside "


def _line(detail: str) -> str:
    cell, _, line = detail.rpartition(":")
    return f"cell {cell} line {line}" if cell else f"line {line}"


def _defined_twice(note: Note, say: Say) -> str:
    lines = note.lists["lines"]
    in_cells = ":" in "".join(lines)
    if in_cells:
        where = "in " + list_text(note, [_line(line) for line in lines])
    else:
        where = "on lines " + list_text(note, lines)
    return fill("{file} defines {name} ", note, say) + f"{where}; Python uses the last"


def _exception(note: Note, say: Say, remark: str = "") -> str:
    text = ": ".join(filter(None, note.details)) + remark
    after = f", after the import at {place(note.cause)} failed" if note.cause else ""
    return fill("{at}", note, say) + shorten(text, _LONGEST_EXCEPTION) + after


def _no_input(note: Note, say: Say) -> str:
    if not note.fields["lines_typed"]:
        return fill("{at}{exception}: there is no input to read while grading", note, say)
    template = "{at}asked for more input than there is (this case types {lines_typed:line})"
    return fill(template, note, say)


def _broken_import(note: Note, say: Say) -> str:
    fault = ""
    if cause := note.cause:  # It names the same exception, which is said only once.
        others = (value for name, value in cause.fields.items() if name != "exception")
        fault = say(replace(cause, details=tuple(others)))
    return _exception(replace(note, details=(note.fields["exception"], fault), cause=None), say)


def _lacks(note: Note, say: Say, rest: str = "") -> str:
    """Say that the file lacks a name. One with a capital is probably a class or a constant."""
    what = "nothing" if note.fields["name"][:1].isupper() else "no function"
    return fill("{file} has " + what + " named {name}" + rest, note, say)


def _other_names(note: Note, say: Say) -> str:
    pairs = zip(note.lists["defined"], note.lists["lines"], strict=False)
    names = list_text(note, [f"{name} ({_line(line)})" for name, line in pairs])
    return f"{_lacks(note, say)}; it defines {names}"


def _skipped(note: Note, say: Say, what: str = "a top-level statement") -> str:
    error = note.cause or note
    reason = say(replace(error, file="", line=0)) if note.cause else ""
    if error.file and place(error) != place(note):
        reason += f", at {place(error)}"
    return f"{fill('{at}', note, say)}skipped {what} ({reason})"


def _paste_at(note: Note, say: Say) -> str:
    where = f"just above line {note.line}" if note.line else "at the end"
    mend = f"First mend the syntax error on {line_of(note.cause)}. " if note.cause else ""
    paste = f"{mend}Paste this {where} of your code"
    if not (lines := note.lists["lines"]):
        return f"{paste}, and run it."
    noun = "line" if len(lines) == 1 and "-" not in lines[0] else "lines"
    obstacles = f"{noun} {list_text(note, lines)}"
    return f"{paste}. Put a # before {obstacles}, or Python may never get that far. Then run it."


def _signalled(note: Note, say: Say) -> str:
    number = note.fields["signal"]
    return f"crashed Python with {_SIGNALS.get(number, f'signal {number}')}"


def assertion_parts(note: Note) -> tuple[str, str, str, str]:
    """A failed assertion's source and message, each on one line, and its two values between."""
    fields = note.fields
    source, message = (
        " ".join(map(str.strip, fields[name].splitlines())) for name in ("source", "message")
    )
    return source, fields["left"], fields["right"], message


def _assertion(note: Note, say: Say) -> str:
    source, left, right, message = assertion_parts(note)
    compared = f"compared {left} with {right}" if right else left and f"the value was {left}"
    said = "; ".join(filter(None, (f"{source or 'an assertion'} failed", compared, message)))
    return f"{place(note)}: {said}" if note.file else said


SENTENCES: Sentences = {
    Running.EXCEPTION: _exception,
    Running.PYTHON_2: partial(
        _exception, remark=" (this is Python 2; the exercise needs Python 3)"
    ),
    Running.MISSING_PACKAGE: "{at}{exception}: the package {package} is not available",
    Running.NO_INPUT: _no_input,
    Running.BROKEN_IMPORT: _broken_import,
    Running.ASSERTION: _assertion,
    Running.TEST_SKIPPED: "the test was skipped: {reason}",
    Running.EQUAL_TO_ANYTHING: "{at}a value of class {type} claims to equal things that it does "
    "not",
    Running.SEVERAL_FILES: "several files could be the solution: {files}",
    Running.NOT_TEXT: "{file} is not a text file; hand in the .py file itself",
    Running.FILE_TOO_COMPLEX: "{file} is too large or too deeply nested for Python",
    Running.SOURCE_TOO_COMPLEX: "the source is too large or too deeply nested to read",
    Running.SOURCE_TOO_SLOW: "the source takes too long to read",
    Running.ODD_SPACES: "{file} has no-break or invisible spaces, which were read as plain ones",
    Running.ALSO_DEFINED: "graded {file}; {name} is also in {files}",
    Running.DEFINED_TWICE: _defined_twice,
    Running.STARTER_IGNORED: "graded {file}, since {name} is not yet written in {files}",
    Running.OTHER_PROGRAMS: "graded {file}; there is also a program in {files}",
    Running.UNWRITTEN: "graded {file}, since the program is not yet written in {files}",
    Running.SKIPPED_CELL: partial(_skipped, what="a cell"),
    Running.ONLY_GIVEN_FILES: (
        "{file} is one of the files that the exercise supplies, and no other code was handed in"
    ),
    Running.NO_FUNCTION: _lacks,
    Running.NESTED_IN_DEFINITION: partial(_lacks, rest=_NESTED + "{holder}"),
    Running.NESTED_IN_BLOCK: lambda note, say: (
        _lacks(note, say, _NESTED + "the block that starts on ") + _line(note.fields["block_line"])
    ),
    Running.NEAR_NAME: partial(_lacks, rest="; the nearest is {nearest}, on {line}"),
    Running.OTHER_NAMES: _other_names,
    Running.NOT_A_FUNCTION: "{at}{name} is a value of type {type}, not a function",
    Running.WRONG_SIGNATURE: "{at}wrong signature: {name}({parameters}) cannot be called with "
    "{argument_count:argument}",
    Running.NO_PARAMETER: "{at}wrong signature: {name}({parameters}) has no parameter named "
    "{keyword}",
    Running.UNUSABLE_NAME: "the cases that use {name} cannot run: {cause}",
    Running.LEFT_OUT: "{name} was left out: {cause}",
    Running.TAKEN_FROM: "graded {name} from {file}",
    Running.FORBIDDEN: "{place} uses `{entry}`, which is not allowed",
    Running.FORBIDDEN_RECURSION: "{place} uses recursion, which is not allowed",
    Running.NO_RECURSION: "the code at {place} has to use recursion, and does not",
    Running.IGNORED_SLEEP: "{at}ignored a top-level sleep",
    Running.SKIPPED_STATEMENT: _skipped,
    Running.MORE_SKIPPED: "{count} more top-level statements failed",
    Running.STUCK_STATEMENT: "{at}skipped a top-level statement that {cause}",
    Running.TOP_LEVEL_STOPPED: "{at}the top level {cause}",
    Running.TOP_LEVEL_TOO_SLOW: "the top level of the file uses up the time limit",
    Running.PASTE_AT: _paste_at,
    Running.PASTE_IN_CELL: "Paste this into a new cell at the end of your notebook, and run it.",
    Running.CASE_CPU_LIMIT: "did not finish within the limit of {seconds} s of CPU time for one "
    "case",
    Running.CASE_WAIT_LIMIT: "did not finish within the limit of {seconds} s of waiting for one "
    "case",
    Running.ALLOWANCE_LIMIT: "not reached or not finished when the time for all the cases "
    "together ran out ({cpu_seconds} s of CPU time, or {wait_seconds} s of waiting)",
    Running.ALLOWANCE_LIMIT_ALONE: "did not finish, even alone, within the time for all the cases "
    "together ({cpu_seconds} s of CPU time, or {wait_seconds} s of waiting)",
    Running.BUSY_IN_LOOP: "{cause}; on a rerun it was busy in the loop at {place}",
    Running.BUSY_IN_RECURSION: "{cause}; on a rerun it was busy in the recursive call at {place}",
    Running.BUSY_AT_LINE: "{cause}; on a rerun it was held up at {place}",
    Running.UNFINISHED: "did not finish",
    Running.OUT_OF_MEMORY: "ran out of memory",
    Running.FOLDER_FULL: "wrote too much to its working folder, or too many files",
    Running.EXITED: "ended the process, with exit code {code}",
    Running.SIGNALLED: _signalled,
    Running.FORGED_REPLY: "wrote to the grader's own channel",
    Running.TOO_MANY_THREADS: "started more than {limit} threads",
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
