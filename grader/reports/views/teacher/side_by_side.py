"""Set two pieces of work side by side, with the lines that they share level and marked."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from itertools import compress, zip_longest
from statistics import median

from grader.common import cells, text
from grader.judging.flagging import overlap
from grader.judging.flagging.copies import Match
from grader.judging.grades import Grade
from grader.protocol.job import LINES_IN_FILE, Source

_MARKED_SHARE = 0.7  # Of a line's tokens.
_WHOLE_RUN = b"\1" * overlap.RUN_TOKENS
_BLOCK_START = re.compile(r"\S|\s+def ")


@dataclass
class ComparedLine:
    number: str
    text: str
    tokens: str = ""
    is_shared: bool = False


Row = tuple[ComparedLine | None, ComparedLine | None]


class _Side:
    """The lines of one author's files, and where each run of tokens is in them."""

    def __init__(self, files: dict[str, bytes], source: Source, names: tuple[str, ...]) -> None:
        forms = [form for form in source.forms if not names or form.name in names]
        self.lines: list[ComparedLine] = []
        headings = {}
        for file in dict.fromkeys([source.file, *(file for form in forms for file in form.files)]):
            code = text.decode(files.get(file, b"")).rstrip()
            headings[file] = len(self.lines)
            self.lines += [
                ComparedLine("", file),
                *map(ComparedLine, cells.margin(code), code.split("\n")),
            ]
        self.runs: dict[str, list[int]] = defaultdict(list)
        """The index of each token at which a run starts."""
        self._token_lines: list[int] = []
        for form in forms:
            for at, run in enumerate(overlap.runs(form), len(self._token_lines)):
                self.runs[run].append(at)
            for place, tokens in zip(form.places, form.tokens.split("\n"), strict=False):
                file_number, line = divmod(place, LINES_IN_FILE)
                at = min(headings[form.files[file_number]] + line, len(self.lines) - 1)
                self.lines[at].tokens = tokens
                self._token_lines += [at] * len(tokens)

    def mark(self, shared: set[str]) -> None:
        is_covered = bytearray(len(self._token_lines) + overlap.RUN_TOKENS)
        for run in shared:
            for at in self.runs[run]:
                is_covered[at : at + overlap.RUN_TOKENS] = _WHOLE_RUN
        covered = Counter(compress(self._token_lines, is_covered))
        for at, count in Counter(self._token_lines).items():
            self.lines[at].is_shared = covered[at] >= _MARKED_SHARE * count

    @cached_property
    def lone_runs(self) -> dict[str, int]:
        """The line of each run that is first and last found on the same one."""
        lines = self._token_lines
        return {run: lines[at[0]] for run, at in self.runs.items() if lines[at[0]] == lines[at[-1]]}


def _in_order_of(left: _Side, right: _Side) -> list[ComparedLine]:
    """The right side's lines, with its functions moved to where the left side has them."""
    partners = defaultdict(list)
    theirs, ours = left.lone_runs, right.lone_runs
    for run in theirs.keys() & ours.keys():
        partners[ours[run]].append(theirs[run])
    starts = [at for at, line in enumerate(right.lines) if _BLOCK_START.match(line.text)]
    # A block with no partner, such as a comment, stays with the next. The heading stays first.
    position, end, blocks = float(len(left.lines)), len(right.lines), []
    for start in reversed(starts[1:]):
        found = [partner for at in range(start, end) for partner in partners[at]]
        position = median(found) if len(found) >= overlap.RUN_TOKENS else position
        blocks.append((position, start, end))
        end = start
    moved = (line for _, first, last in sorted(blocks) for line in right.lines[first:last])
    return [*right.lines[:end], *moved]


def tables(match: Match, grades: Iterable[Grade]) -> Iterator[tuple[Grade, list[Row]]]:
    """Each student's lines on the right of those of the known solution, or of the first student.

    The tables share their left side, so each must be drawn before the next is made.
    """
    first = match.solution or match.grades[0]
    files = first.submission.files if isinstance(first, Grade) else first.files
    left = _Side(files, first.source, match.names)
    for grade in grades:
        right = _Side(grade.submission.files, grade.source, match.names)
        yield grade, _rows(left, right, match.given)


def _rows(left: _Side, right: _Side, given: frozenset[str]) -> list[Row]:
    shared = (left.runs.keys() & right.runs.keys()) - given
    left.mark(shared)
    right.mark(shared)
    sides = left.lines, _in_order_of(left, right)
    one, other = ([line.tokens or line.text.strip() for line in side] for side in sides)
    return [
        row
        for _, a, b, c, d in SequenceMatcher(lambda key: not key, one, other).get_opcodes()
        for row in zip_longest(sides[0][a:b], sides[1][c:d])
    ]
