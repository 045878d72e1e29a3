"""Add the cell to every note of an outcome that is about a notebook."""

import functools
from dataclasses import is_dataclass, replace
from typing import Any

from grader.common import cells, text
from grader.common.notes import Note
from grader.protocol.job import Job, Outcome, Run


def with_cells(run: Run) -> Run:
    return lambda job: _located(job, run(job))


def _located(job: Job, outcome: Outcome) -> Outcome:
    heading = cells.HEADING.encode()
    notebooks = {
        name: text.decode(data) for name, data in job.files.items() if data.startswith(heading)
    }
    if not notebooks:
        return outcome

    @functools.cache
    def place(file: str, line: int) -> tuple[str, int, int]:
        return cells.notebook_name(notebooks[file]), *cells.locate(notebooks[file], line)

    def visit(part: Any) -> Any:
        if isinstance(part, tuple):
            return tuple(map(visit, part))
        if isinstance(part, Note) and part.file in notebooks:
            where = place(part.file, part.line)
            cause = visit(part.cause)
            return cells.CellNote(part.kind, part.details, part.file, part.line, cause, *where)
        if is_dataclass(part) and not isinstance(part, type):
            return replace(part, **{name: visit(value) for name, value in vars(part).items()})
        return part

    located: Outcome = visit(outcome)
    return located
