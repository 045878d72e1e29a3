"""Find where two printed texts first differ, as they are compared, in the texts as printed."""

from bisect import bisect_right
from dataclasses import dataclass

from grader.common.notes import Note, note
from grader.common.text import around, shared_start
from grader.exercise.model import Comparison
from grader.judging.comparing.comparison import output_lines
from grader.judging.kinds import Difference

QUOTED_CHARACTERS = 80
_ANCHOR = "x"
"""Put after a piece of text, it keeps the white space before it from counting as trailing."""


@dataclass(frozen=True)
class Spot:
    """A place in printed text. Lines and columns count from 0."""

    line: int
    column: int
    text: str
    """The whole of that line, without white space at its end."""

    @property
    def character(self) -> str:
        return self.text[self.column : self.column + 1]

    @property
    def excerpt(self) -> str:
        return around(self.text, self.column, QUOTED_CHARACTERS)


@dataclass(frozen=True)
class FirstDifference:
    kind: Difference
    """LINE_DIFFERS, LINE_MISSING or LINE_EXTRA."""
    expected: Spot
    seen: Spot


def _compared(printed: str, how: Comparison) -> list[str]:
    lines = output_lines(printed, how)
    return [] if lines == [""] else lines


def _spot(printed: str, how: Comparison, index: int, column: int) -> Spot:
    """Find a compared line and column in the text as printed, where options may have moved it."""
    lines = printed.rstrip().split("\n") if printed.strip() else []

    def lines_before(line: int) -> int:
        return len(output_lines("\n".join([*lines[:line], _ANCHOR]), how)) - 1

    if how.ignore_spacing:
        index = bisect_right(range(len(lines) + 1), index, key=lines_before) - 1
    text = lines[index].rstrip() if index < len(lines) else ""

    def longest_start(anchor: str) -> str:
        """The most of the line that, as it is compared, ends by the column."""

        def length(end: int) -> int:
            return len("".join(output_lines(text[:end] + anchor, how))) - len(anchor)

        return text[: bisect_right(range(len(text) + 1), column, key=length) - 1]

    # The anchor can bring a space of its own, so the place is at least after the last word.
    return Spot(index, max(len(longest_start(_ANCHOR)), len(longest_start("").rstrip())), text)


def _lacks_a_line(shorter: list[str], longer: list[str], index: int) -> bool:
    """Whether `shorter` ends at the index, or goes on as `longer` does further down."""
    if index == len(shorter):
        return True
    surplus = len(longer) - len(shorter)
    return surplus > 0 and shorter[index] in (longer[index + 1], longer[index + surplus])


def first_difference(expected: str, seen: str, how: Comparison) -> FirstDifference | None:
    wanted, given = _compared(expected, how), _compared(seen, how)
    if wanted == given:
        return None
    pairs = enumerate(zip(wanted, given, strict=False))
    index = next((i for i, (one, other) in pairs if one != other), min(len(wanted), len(given)))
    if _lacks_a_line(given, wanted, index):
        kind, column = Difference.LINE_MISSING, 0
    elif _lacks_a_line(wanted, given, index):
        kind, column = Difference.LINE_EXTRA, 0
    else:
        kind, column = Difference.LINE_DIFFERS, len(shared_start([wanted[index], given[index]]))
    return FirstDifference(kind, *(_spot(each, how, index, column) for each in (expected, seen)))


def exact(expected: str, printed: str, how: Comparison) -> Note | None:
    """A note on where two texts first differ, if they do."""
    if not (found := first_difference(expected, printed, how)):
        return None
    seen, wanted = found.seen, found.expected
    texts = seen.excerpt, wanted.excerpt, seen.character, wanted.character
    return note(found.kind, seen.line + 1, seen.column + 1, *texts)
