"""Quote a student's own lines, with their indentation."""

import difflib
from dataclasses import dataclass

from grader.common import cells, text
from grader.common.notes import Note
from grader.judging.grades import Grade

CONTEXT_LINES = 2
LINE_CHARACTERS = 200
TAB_COLUMNS = 4


@dataclass(frozen=True)
class Line:
    number: str
    """Empty for a line that is not in the student's file, such as a gap."""
    text: str
    marked: bool = False


GAP = Line("", "(something is missing here)", marked=True)


@dataclass(frozen=True)
class Excerpt:
    """The student's lines round a fix."""

    place: str
    lines: list[Line]
    changed: list[Line]
    """The same part after the change. Empty unless the config lets students see that."""
    only: tuple[str, ...] = ()
    """The names whose cases the fix mends, when it does not mend all."""
    has_gap: bool = False


def _source(grade: Grade, file: str) -> str:
    return text.decode(grade.submission.files.get(file, b""))


def quoted(line: str, most: int = LINE_CHARACTERS) -> str:
    return text.printable(text.shorten(line.rstrip().expandtabs(TAB_COLUMNS), most))


def line_at(grade: Grade, note: Note) -> str:
    return quoted("".join(_source(grade, note.file).split("\n")[note.line - 1 : note.line]))


def _around(
    source: str, marked: set[int], near: set[int], gaps: tuple[int, ...] = ()
) -> list[Line]:
    """The lines round those in `near`, within their own cells in a notebook."""
    texts, numbers = source.rstrip("\n").split("\n"), cells.margin(source)
    wanted = {
        other
        for line in near
        for other in range(max(line - CONTEXT_LINES, 1), min(line + CONTEXT_LINES, len(texts)) + 1)
        if numbers[other - 1] and cells.locate(source, other)[0] == cells.locate(source, line)[0]
    }
    lines: list[Line] = []
    for line in sorted({*wanted, *gaps}):
        if lines and line - 1 not in {*wanted, *gaps}:
            lines.append(Line("", "..."))
        if line in wanted:
            lines.append(Line(numbers[line - 1], quoted(texts[line - 1]), line in marked))
        if line in gaps:
            lines.append(GAP)
    return lines


def _after_change(source: str, fixed: str) -> list[Line]:
    matcher = difflib.SequenceMatcher(None, source.split("\n"), fixed.split("\n"), autojunk=False)
    marked: set[int] = set()
    near: set[int] = set()
    for tag, _, _, start, stop in matcher.get_opcodes():
        if tag != "equal":
            marked.update(range(start + 1, stop + 1))
            near.add(max(stop, 1))  # A line that was taken out leaves nothing to mark.
    return _around(fixed, marked, near | marked)


def _place(source: str, line: int, is_gap: bool) -> str:
    cell, line = cells.locate(source, line)
    place = f"line {line}"
    if is_gap:
        place = f"after {place}" if line else "before line 1"
    return f"cell {cell} {place}" if cell else place


def of_fix(grade: Grade, with_change: bool) -> Excerpt | None:
    if not (fix := grade.fix):
        return None
    source, marked = _source(grade, fix.file), set(fix.lines)
    spots = [(line, False) for line in marked] + [(gap, True) for gap in fix.gaps]
    places = (_place(source, line, is_gap) for line, is_gap in sorted(spots))
    return Excerpt(
        place=f"{cells.notebook_name(source) or fix.file} {' and '.join(places)}",
        lines=_around(source, marked, marked | {max(gap, 1) for gap in fix.gaps}, fix.gaps),
        has_gap=bool(fix.gaps),
        only=fix.only,
        changed=_after_change(source, text.plain(fix.fixed))
        if with_change and not fix.is_borrowed
        else [],
    )
