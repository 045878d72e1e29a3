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
from grader.reports.views.student import answers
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
class Row:
    """One line of a screen."""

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


def _printed(spans: Iterable[Span]) -> str:
    """The part of a line that is compared."""
    return "".join(span.text for span in spans if span.role is Role.PRINTED)


def _lines(shown: str, letters: str) -> list[Row]:
    """Split a screen into whole lines. The worker's letters may be too few, or unknown."""
    letters = letters.ljust(len(shown))
    lines, number = [], 1
    for found in _LINE.finditer(shown):
        runs = _RUN.finditer(letters, *found.span())
        spans = [Span(_ROLES.get(run[1], Role.PROMPT), shown[slice(*run.span())]) for run in runs]
        lines.append(Row(tuple(spans), str(number) if _printed(spans) else ""))
        number += _printed(spans).count("\n")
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


def _marked(line: Row, column: int, whole: bool) -> Iterator[Span]:
    """The line's spans, with a mark on the character at `column`, or on all that was printed."""
    leading = list(takewhile(lambda span: span.role is not Role.PRINTED, line.spans))
    yield from _shortened(leading)
    printed = _printed(line.spans).removesuffix("\n")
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


def _window(lines: list[Row], start: int, stop: int, cut: bool) -> list[Row]:
    """Some of a screen's lines, and what is left out. The line that differs is short already."""
    start = max(start, 0)
    rows = [_aside(text.counted(start, "earlier line"))] if start else []
    for line in lines[start:stop]:
        rows.append(line if line.differs else Row(tuple(_shortened(line.spans)), line.number))
    if cut or stop < len(lines):
        rest = "the rest was cut" if cut else text.counted(len(lines) - stop, "more line")
        rows.append(_aside(rest))
    return rows or [_aside("nothing is printed")]


def _find(lines: list[Row], spot: Spot) -> tuple[int, int]:
    """The line and column that show a spot. Typing may spread a printed line over several."""
    found, column = (len(lines), 0), spot.column
    for index, line in enumerate(lines):
        if line.number == str(spot.line + 1) and column >= 0:
            found = index, column
            column -= len(_printed(line.spans))
    return found


def _pane_around(seen: Observation, spot: Spot, whole: bool, absent: str) -> list[Row]:
    """The rows round a difference. `absent` is what to say if this side has no line there."""
    lines, cut = _lines(seen.screen, seen.roles), seen.cut
    shown = "".join(_printed(line.spans) for line in lines)
    if _LINE.findall(shown)[: spot.line + 1] != _LINE.findall(seen.printed)[: spot.line + 1]:
        # The difference is not in the part of the screen that was kept.
        lines, cut = _lines(seen.printed, screen.PRINTED * len(seen.printed)), False
    index, column = _find(lines, spot)
    if absent or index == len(lines):
        rows = [_aside(absent or "the output ends here", differs=True)]
    else:
        line = lines.pop(index)
        rows = [Row(tuple(_marked(line, column, whole)), line.number, differs=True)]
        if [span.role for span in line.spans] == [Role.PRINTED, Role.TYPED]:
            rows.append(_aside("this prompt is compared, as it was printed and not given to input"))
    lines[index:index] = rows
    return _window(lines, index - LINES_BEFORE, index + len(rows) + LINES_AFTER, cut)


def _pane(seen: Observation, to_the_end: bool) -> list[Row]:
    """The rows at the start of a screen, or at its end."""
    lines = _lines(seen.screen, seen.roles)
    stop = len(lines) if to_the_end else _CONTEXT
    return _window(lines, stop - _CONTEXT, stop, seen.cut)


def screens(example: Example) -> Screens | None:
    """Lay out the step that went wrong, if its output differs or it is a dialogue."""
    case, expected, seen = example.case, example.wanted, example.given
    differs = answers.output_differs(example.judgement)
    is_dialogue = case.is_program or (case.stdin and len(case.steps) == 1)
    if answers.file_differs(example.judgement) or not (differs or is_dialogue):
        return None
    found = first_difference(expected.printed, seen.printed, case.group.compare)
    if not (differs and found) or case.is_loose:
        theirs = _pane(seen, to_the_end=True) if example.seen.observations else []
        return Screens(_pane(expected, to_the_end=False), theirs)
    whole = found.kind is not Difference.LINE_DIFFERS
    no_line = "no line is expected here" if found.kind is Difference.LINE_EXTRA else ""
    missing = "a line is missing here" if found.kind is Difference.LINE_MISSING else ""
    return Screens(
        _pane_around(expected, found.expected, whole, no_line),
        _pane_around(seen, found.seen, whole, missing),
    )
