"""The inputs of a job that tries edits of its files, and what comes back. See `Job.mending`."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from grader.protocol import values

Change = tuple[int, int, str]
"""Where some characters of a file's text start and end, and what takes their place."""
Question = tuple[str, list[str]]
"""A case's input, and the fields of its observations that count."""
# An edit may take this many steps, and this many times what right or unedited code takes.
FREE_STEPS = 3000
STEP_GROWTH = 3
STOPPED = "<stopped>"
"""The `error_types` of a try that did not compile, or that ran out of steps."""
OVERRAN = "<overran>"
"""The same for one that ran out of time or memory, which costs far more."""
BORROWED = "borrowed"
"""The kind of an edit that holds lines of a right solution."""
TO_LOAD = "loading"
"""The kind of an edit that makes a file compile, or gives a definition the name that is graded."""
_MOST_NEW_CHARACTERS = 2000
_LONGEST_KIND = 60


@dataclass(frozen=True)
class Candidate:
    """An edit, as the worker proposed it."""

    file: str
    kind: str
    changes: tuple[Change, ...]


def changed(text: str, changes: Iterable[Change]) -> str:
    for start, end, new in sorted(changes, key=lambda change: change[:2])[::-1]:
        text = text[:start] + new + text[end:]
    return text


def trial(case_input: str, most_steps: int, edit: Candidate) -> str:
    """Write an input that runs a case on the edited file. It gets that case's transcript."""
    return json.dumps(["try", case_input, most_steps, edit.file, edit.changes])


def survey(case_input: str, most_steps: int, names: Iterable[str], wants_edits: bool) -> str:
    """Write an input that counts a case's steps and lists edits, for `read_survey`."""
    return json.dumps(["survey", case_input, most_steps, list(names), wants_edits])


def shape(names: Iterable[str]) -> str:
    """Write an input that describes the code which the names reach, for `read_shape`."""
    return json.dumps(["shape", list(names)])


def read_shape(value: str) -> frozenset[int]:
    """Digests of short runs of words. None of the submission's code has run."""
    return frozenset(json.loads(values.decode(value)) if value else ())


def borrowing(
    names: Iterable[str], settled: list[str], right: str, questions: list[Question], any_size: bool
) -> str:
    """Write an input that looks for lines of a right solution which give its answers.

    The `settled` functions are right already. `read_survey` reads the reply. In place of steps it
    has the most lines that a fix may change, which the edits keep to unless `any_size` is set.
    """
    return json.dumps(["borrow", list(names), settled, right, questions, any_size])


def read_survey(value: str, files: Mapping[str, bytes]) -> tuple[int, list[Candidate]]:
    """The steps that the case took, and the edits. Student code has run, so nothing is trusted."""
    try:
        steps, listed = json.loads(values.decode(value))
        edits = [
            Candidate(file, kind, tuple((start, end, new) for start, end, new in changes))
            for file, kind, changes in listed
        ]
        return max(0, int(steps)), [edit for edit in edits if _is_sound(edit, files)]
    except (ValueError, TypeError, OverflowError, RecursionError):
        return 0, []


def _is_sound(edit: Candidate, files: Mapping[str, bytes]) -> bool:
    if edit.file not in files or type(edit.kind) is not str or len(edit.kind) > _LONGEST_KIND:
        return False
    if {tuple(map(type, change)) for change in edit.changes} != {(int, int, str)}:
        return False
    inside = all(0 <= start <= end <= len(files[edit.file]) for start, end, _ in edit.changes)
    return inside and sum(len(new) for _, _, new in edit.changes) <= _MOST_NEW_CHARACTERS
