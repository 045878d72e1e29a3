"""A notebook as one text, in which a line number leads back to a cell and its line.

The first line names the notebook, and a marker line starts each code cell. Cells are numbered from
the top of the notebook, text cells included. The worker imports this module too.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from grader.common.notes import Note
from grader.common.text import printable

HEADING = "# %% Notebook "
_MARKER = re.compile(r"^# %% Cell (\d{1,9})$", re.MULTILINE)


@dataclass(frozen=True)
class Cell:
    number: int
    offset: int
    """How many lines of the whole text come before the cell's first."""
    code: str


@dataclass(frozen=True)
class CellNote(Note):
    """A note about a notebook. Its `file` and `line` still refer to the whole text."""

    notebook: str = ""
    cell: int = 0
    cell_line: int = 0


def join(notebook: str, cells: Iterable[tuple[int, str]]) -> str:
    lines = [HEADING + printable(notebook)]
    for number, code in cells:
        # A space after a student's own comment keeps it from being taken for a marker.
        lines += [f"# %% Cell {number}", _MARKER.sub(r"\g<0> ", code)]
    return "\n".join([*lines, ""])


def notebook_name(text: str) -> str:
    """The name of the notebook that this text was made from, or nothing for plain Python."""
    return text.partition("\n")[0].removeprefix(HEADING) if text.startswith(HEADING) else ""


def split(text: str) -> list[Cell]:
    heading, *parts = _MARKER.split(text)
    cells, offset = [], heading.count("\n") + 1
    for number, code in zip(parts[::2], parts[1::2], strict=True):
        cells.append(Cell(int(number), offset, code[1:-1]))
        offset += code.count("\n")
    return cells


def locate(text: str, line: int) -> tuple[int, int]:
    """The cell that holds a line, and the line within it. Outside any cell, the cell is 0."""
    for cell in reversed(split(text) if notebook_name(text) else []):
        if cell.offset < line:
            return cell.number, line - cell.offset
    return 0, line


def line_detail(text: str, line: int) -> str:
    """A line as one of a note's details: `12`, or `3:2` for line 2 of cell 3."""
    cell, line = locate(text, line)
    return f"{cell}:{line}" if cell else str(line)


def margin(text: str) -> list[str]:
    """The number to show beside each line. In a notebook, each cell counts from 1."""
    lines = text.split("\n")
    if not notebook_name(text):
        return [str(number) for number in range(1, len(lines) + 1)]
    numbers, number = [""], 0
    for line in lines[1:]:
        number = 0 if _MARKER.match(line) else number + 1
        numbers.append(str(number or ""))
    return numbers
