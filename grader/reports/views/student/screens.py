"""Lay out the expected screen and the student's, cut round the first difference, and mark it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import takewhile

from grader.common import text
from grader.judging.comparing.first_difference import Spot, first_difference
from grader.judging.grades import Example
from grader.judging.kinds import Difference
from grader.protocol import screen
from grader.protocol.job import Observation
from grader.reports.wording.characters import is_invisible, name_of

LINES_BEFORE, LINES_AFTER = 12, 5
LINE_CHARACTERS = 160
MARKED_LINE_CHARACTERS = 80
"""Less, so that a terminal does not wrap the line away from its mark."""
_CONTEXT = LINES_BEFORE + LINES_AFTER
_LINE = re.compile(r".*\n|.+")
"""It ends at a newline only, unlike those of `splitlines`."""


class Role(StrEnum):
    PRINTED = auto()
    PROMPT = auto()
    """Or anything else that is shown and not compared, such as standard error."""
    TYPED = auto()
    MARK = auto()
    ASIDE = auto()
    """Our own words, such as how many lines were left out."""


_ROLES = {screen.PRINTED: Role.PRINTED, screen.TYPED: Role.TYPED}
_RUN = re.compile(r"(.)\1*", re.DOTALL)


@dataclass(frozen=True)
class Span:
    role: Role
    text: str


@dataclass(frozen=True)
class RecordedLine:
    """One line of a screen as it was recorded, with its newline."""

    spans: tuple[Span, ...]
    start: tuple[int, int]
    """The line and column of the compared output at which it starts."""

    @property
    def printed(self) -> str:
        """The part that is compared."""
        return "".join(span.text for span in self.spans if span.role is Role.PRINTED)


@dataclass(frozen=True)
class Row:
    """One line of a screen as it is shown."""

    spans: tuple[Span, ...]
    number: str = ""
    """Which line of the compared output it is. A line with only a prompt has none."""
    differs: bool = False


@dataclass(frozen=True)
class Screens:
    expected: list[Row]
    seen: list[Row]
    """Empty if the case was stopped, as nothing is kept of it then."""

    @property
    def has_typing(self) -> bool:
        rows = (*self.expected, *self.seen)
        return any(span.role is Role.TYPED for row in rows for span in row.spans)


def _aside(words: str, differs: bool = False) -> Row:
    return Row((Span(Role.ASIDE, f"({words})"),), differs=differs)


def _lines(shown: str, letters: str) -> list[RecordedLine]:
    """Split a screen into lines and spans. The worker's letters may be too few, or unknown."""
    letters = letters.ljust(len(shown))
    lines, number, column = [], 0, 0
    for found in _LINE.finditer(shown):
        runs = _RUN.finditer(letters, *found.span())
        spans = (Span(_ROLES.get(run[1], Role.PROMPT), shown[slice(*run.span())]) for run in runs)
        lines.append(line := RecordedLine(tuple(spans), (number, column)))
        column += len(line.printed)
        if line.printed.endswith("\n"):
            number, column = number + 1, 0
    return lines


def _shortened(spans: Iterable[Span]) -> Iterator[Span]:
    for span in spans:
        short = text.shorten(span.text.removesuffix("\n").expandtabs(), LINE_CHARACTERS)
        yield Span(span.role, text.printable(short))


def _as_dots(spaces: re.Match[str]) -> str:
    return "·" * len(spaces[0])


def _visible(part: str) -> str:
    """Name invisible characters, and show runs of spaces as dots."""
    named = "".join(f"<{name_of(c)}>" if c != " " and is_invisible(c) else c for c in part)
    return re.sub(" {2,}", _as_dots, named)


def _marked(line: RecordedLine, column: int, whole: bool) -> Iterator[Span]:
    """The line's spans, with a mark on the character at `column`, or on all that was printed."""
    leading = list(takewhile(lambda span: span.role is not Role.PRINTED, line.spans))
    yield from _shortened(leading)
    printed = line.printed.removesuffix("\n")
    if whole:
        marked = _visible(text.shorten(printed.rstrip(), MARKED_LINE_CHARACTERS))
        yield Span(Role.MARK, marked or "<empty line>")
    else:
        start = text.window_start(printed, column, MARKED_LINE_CHARACTERS)
        printed, column = text.around(printed, column, MARKED_LINE_CHARACTERS), column - start
        before, character, after = printed[:column], printed[column:][:1], printed[column + 1 :]
        if not printed[column:].strip():
            character, after = "<end of line>" if before else "<empty line>", ""
        elif character == " ":  # The spaces that it stands among are shown with it.
            before = re.sub(" +$", _as_dots, before)
            after = re.sub("^ +", _as_dots, after)
            character = "·"
        yield Span(Role.PRINTED, _visible(before))
        yield Span(Role.MARK, _visible(character))
        yield Span(Role.PRINTED, _visible(after))
    yield from _shortened(s for s in line.spans[len(leading) :] if s.role is not Role.PRINTED)


def _row(line: RecordedLine) -> Row:
    return Row(tuple(_shortened(line.spans)), str(line.start[0] + 1) if line.printed else "")


def _before(lines: list[RecordedLine], index: int, most: int) -> list[Row]:
    start = max(index - most, 0)
    left_out = [_aside(text.counted(start, "earlier line"))] if start else []
    return [*left_out, *map(_row, lines[start:index])]


def _after(lines: list[RecordedLine], index: int, most: int, cut: bool) -> list[Row]:
    rows, more = list(map(_row, lines[index:][:most])), len(lines) - index - most
    if cut:
        return [*rows, _aside("the rest was cut")]
    return [*rows, _aside(text.counted(more, "more line"))] if more > 0 else rows


def _pane_around(seen: Observation, spot: Spot, whole: bool, absent: str) -> list[Row]:
    """The rows round a difference. `absent` is what to say if this side has no line there."""
    lines, cut = _lines(seen.screen, seen.roles), seen.cut
    shown = "".join(line.printed for line in lines)
    if _LINE.findall(shown)[: spot.line + 1] != _LINE.findall(seen.printed)[: spot.line + 1]:
        # The difference is not in the part of the screen that was kept.
        lines, cut = _lines(seen.printed, screen.PRINTED * len(seen.printed)), False
    starts = {at: line.start for at, line in enumerate(lines) if line.printed}
    holding = (at for at in starts if (spot.line, 0) <= starts[at] <= (spot.line, spot.column))
    index = max(holding, default=len(lines))
    if absent or index == len(lines):
        rows, resume = [_aside(absent or "the output ends here", differs=True)], index
    else:
        column = spot.column - starts[index][1]
        spans = tuple(_marked(lines[index], column, whole))
        rows, resume = [Row(spans, str(spot.line + 1), differs=True)], index + 1
        if [span.role for span in lines[index].spans] == [Role.PRINTED, Role.TYPED]:
            rows.append(_aside("this prompt is compared, as it was printed and not given to input"))
    return [*_before(lines, index, LINES_BEFORE), *rows, *_after(lines, resume, LINES_AFTER, cut)]


def _pane(seen: Observation, to_the_end: bool) -> list[Row]:
    """The rows at the start of a screen, or at its end."""
    lines, cut = _lines(seen.screen, seen.roles), seen.cut
    if to_the_end:
        rows = _before(lines, len(lines), _CONTEXT) + _after(lines, len(lines), 0, cut)
    else:
        rows = _after(lines, 0, _CONTEXT, cut)
    return rows or [_aside("nothing is printed")]


def screens(example: Example, marked: bool) -> Screens:
    """Lay out the step that went wrong. Without a mark, the student's screen shows its end."""
    count = example.judgement.step + 1
    expected = example.expected.observations[:count][-1]
    if not example.seen.observations:
        return Screens(_pane(expected, to_the_end=False), [])
    seen = example.seen.observations[:count][-1]
    found = first_difference(expected.printed, seen.printed, example.case.group.compare)
    if not (marked and found) or example.case.is_loose:
        return Screens(_pane(expected, to_the_end=False), _pane(seen, to_the_end=True))
    whole = found.kind is not Difference.LINE_DIFFERS
    no_line = "no line is expected here" if found.kind is Difference.LINE_EXTRA else ""
    missing = "a line is missing here" if found.kind is Difference.LINE_MISSING else ""
    return Screens(
        _pane_around(expected, found.expected, whole, no_line),
        _pane_around(seen, found.seen, whole, missing),
    )
