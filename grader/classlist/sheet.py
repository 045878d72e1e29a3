"""A delimited text file whose cells can be changed without touching a byte of the others.

The csv module cannot do that: it forgets which cells were quoted, and how lines ended.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from grader.common import decoding, text
from grader.common.errors import InputError
from grader.common.files import read_bytes, shown

DELIMITERS = ",;\t|"


@dataclass(frozen=True)
class SheetCell:
    text: str
    start: int
    end: int
    quoted: bool


@dataclass(frozen=True)
class SheetRow:
    line: int
    cells: list[SheetCell]

    def __getitem__(self, column: int | None) -> str:
        """Give a cell's text, or nothing if the row is short or the sheet lacks the column."""
        return self.cells[column].text if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    name: str
    source: str
    encoding: str

    def rows(self, delimiter: str) -> Iterator[SheetRow]:
        """Yield the rows that are not blank."""
        mark = re.escape(delimiter)
        pattern = re.compile(rf'(?: *"((?:[^"]|"")*+)" *|([^{mark}\r\n]*))({mark}|\r*\n|\r|\Z)')
        position, line = len(self.source) - len(self.source.lstrip(text.BOM)), 1
        while position < len(self.source):
            cells, start, end = [], position, delimiter
            while end == delimiter:
                found = pattern.match(self.source, position)
                assert found  # The unquoted form matches anything.
                quoted, plain, end = found.groups()
                content = plain if quoted is None else quoted.replace('""', '"')
                tidy = content.replace("\u200b", "").strip().strip(text.PADDING)
                cells.append(SheetCell(tidy, position, found.start(3), quoted is not None))
                position = found.end()
            if any(cell.text for cell in cells):
                yield SheetRow(line, cells)
            line += len(re.findall(r"\r*\n|\r", self.source[start:position]))

    def changed(self, delimiter: str, column: int, values: list[tuple[SheetRow, str]]) -> bytes:
        """Give the file with these values in one column, in its own encoding and quoting."""
        pieces, position = [], 0
        for row, value in sorted(values, key=lambda pair: pair[0].line):
            missing = max(0, column + 1 - len(row.cells))
            cell = row.cells[column - missing]
            all_quoted = all(each.quoted for each in row.cells if each.text)
            written = (
                f'"{value}"'
                if delimiter in value or all_quoted or (cell.quoted and not missing)
                else value
            )
            pieces += [
                self.source[position : cell.end if missing else cell.start],
                delimiter * missing,
                written,
            ]
            position = cell.end
        return "".join([*pieces, self.source[position:]]).encode(self.encoding)


def read(path: Path) -> Sheet:
    data = read_bytes(path)
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        raise InputError(
            f"{shown(path)}:1: this is a workbook, not text. Save or export it as CSV."
        )
    encoding = decoding.encoding_of(data)
    try:
        return Sheet(shown(path), data.decode(encoding), encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{shown(path)}:{line}: this is not valid {encoding} text. Export it again."
        ) from None
