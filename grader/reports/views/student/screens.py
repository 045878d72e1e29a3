"""Lay out the expected screen and the student's, cut round the first difference, and mark it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto

from grader.common import text
from grader.judging.comparing.first_difference import Spot, first_difference
from grader.judging.grades import Example
from grader.judging.kinds import Difference
from grader.protocol.job import Observation
from grader.reports.views.student.dialogue import Line, dialogue, printed_only
from grader.reports.wording.characters import is_invisible, name_of

LINES_BEFORE, LINES_AFTER = 12, 5
LINE_CHARACTERS = 160
MARKED_LINE_CHARACTERS = 80
"""Less, so that a terminal does not wrap the line away from its mark."""
_CONTEXT = LINES_BEFORE + LINES_AFTER


class Role(StrEnum):
    PRINTED = auto()
    PROMPT = auto()
    TYPED = auto()
    MARK = auto()
    ASIDE = auto()
    """Our own words, such as how many lines were left out."""


@dataclass(frozen=True)
class Span:
    role: Role
    text: str


@dataclass(frozen=True)
class Row:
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


def _spans(line: Line) -> Iterator[Span]:
    parts = (Role.PRINTED, line.printed), (Role.PROMPT, line.prompt), (Role.TYPED, line.typed)
    for role, part in parts:
        if part:
            short = text.shorten(part.removesuffix("\n").expandtabs(), LINE_CHARACTERS)
            yield Span(role, text.printable(short))


def _visible(part: str) -> str:
    named = "".join(f"<{name_of(c)}>" if c != " " and is_invisible(c) else c for c in part)
    return re.sub(" {2,}", lambda spaces: "·" * len(spaces[0]), named)


def _marked(line: Line, column: int, whole: bool) -> Iterator[Span]:
    """With a mark on the character at `column`, or on the whole line."""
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
            before = re.sub(" +$", lambda spaces: "·" * len(spaces[0]), before)
            after = re.sub("^ +", lambda spaces: "·" * len(spaces[0]), after)
            character = "·"
        yield Span(Role.PRINTED, _visible(before))
        yield Span(Role.MARK, _visible(character))
        yield Span(Role.PRINTED, _visible(after))
    yield from _spans(Line(prompt=line.prompt, typed=line.typed))


def _places(lines: list[Line]) -> list[tuple[int, int]]:
    """The line and column of the compared output at which each screen line starts."""
    places, number, column = [], 0, 0
    for line in lines:
        places.append((number, column))
        if line.printed.endswith("\n"):
            number, column = number + 1, 0
        else:
            column += len(line.printed)
    return places


def _index_of(spot: Spot, lines: list[Line]) -> int:
    """Which screen line holds a spot. One past the last, if the output ends before it."""
    places = _places(lines)
    found = [i for i, line in enumerate(lines) if line.printed and places[i][0] == spot.line]
    return max((i for i in found if places[i][1] <= spot.column), default=len(lines))


def _rows(lines: list[Line], start: int, stop: int) -> list[Row]:
    pairs = zip(lines[start:stop], _places(lines)[start:stop], strict=True)
    return [
        Row(tuple(_spans(line)), str(number + 1) if line.printed else "")
        for line, (number, _) in pairs
    ]


def _before(lines: list[Line], index: int, most: int) -> list[Row]:
    start = max(index - most, 0)
    left_out = [_aside(text.counted(start, "earlier line"))] if start else []
    return left_out + _rows(lines, start, index)


def _after(lines: list[Line], index: int, most: int, cut: bool) -> list[Row]:
    rows, more = _rows(lines, index, index + most), len(lines) - index - most
    if cut:
        return [*rows, _aside("the rest was cut")]
    return [*rows, _aside(text.counted(more, "more line"))] if more > 0 else rows


def _pane_around(
    steps: tuple[Observation, ...], stdin: str, spot: Spot, whole: bool, absent: str
) -> list[Row]:
    """`absent` is what to say if this side has no line to set against the other's."""
    seen = steps[-1]
    lines, cut = dialogue(steps, stdin), seen.cut
    shown = "".join(line.printed for line in lines)
    if shown != seen.printed and shown.count("\n") <= spot.line:
        lines, cut = printed_only(seen), False
    index = _index_of(spot, lines)
    if absent or index == len(lines):
        rows, resume = [_aside(absent or "the output ends here", differs=True)], index
    else:
        column = spot.column - _places(lines)[index][1]
        spans = tuple(_marked(lines[index], column, whole))
        rows, resume = [Row(spans, str(spot.line + 1), differs=True)], index + 1
        if lines[index].typed and not lines[index].prompt:
            rows.append(_aside("this prompt is compared, as it was printed and not given to input"))
    return [*_before(lines, index, LINES_BEFORE), *rows, *_after(lines, resume, LINES_AFTER, cut)]


def _pane(steps: tuple[Observation, ...], stdin: str, to_the_end: bool) -> list[Row]:
    lines, cut = dialogue(steps, stdin), steps[-1].cut
    if to_the_end:
        rows = _before(lines, len(lines), _CONTEXT) + _after(lines, len(lines), 0, cut)
    else:
        rows = _after(lines, 0, _CONTEXT, cut)
    return rows or [_aside("nothing is printed")]


def screens(example: Example, marked: bool) -> Screens:
    """Of the step that went wrong. Without a mark, the student's shows how it ended."""
    case, count = example.case, example.judgement.step + 1
    expected, seen = example.expected.observations[:count], example.seen.observations[:count]
    if not seen:
        return Screens(_pane(expected, case.stdin, to_the_end=False), [])
    found = first_difference(expected[-1].printed, seen[-1].printed, case.group.compare)
    if not (marked and found):
        return Screens(*(_pane(each, case.stdin, each is seen) for each in (expected, seen)))
    whole = found.kind is not Difference.LINE_DIFFERS
    no_line = "no line is expected here" if found.kind is Difference.LINE_EXTRA else ""
    missing = "a line is missing here" if found.kind is Difference.LINE_MISSING else ""
    return Screens(
        _pane_around(expected, case.stdin, found.expected, whole, no_line),
        _pane_around(seen, case.stdin, found.seen, whole, missing),
    )
