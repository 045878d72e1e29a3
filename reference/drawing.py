"""Draw a case: the path that spells the word, or the step that would have to break a rule."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from itertools import pairwise

from .boards import BLANK, SIZE, TILES
from .boggle import Board, Tile
from .paths import RELAXATIONS, REUSE, STAYS, Path, neighbours, path_of, prefixes

CELL = 56
BLUE, RED = "#3b78d8", "#e03c31"
"""For lines only, and clear on a light page and a dark one. Text takes the page's own colour."""


@dataclass(frozen=True)
class _Story:
    path: Path
    illegal: frozenset[int]
    """Positions in the path that are reached by a step against the rules."""
    caption: str


def _broken_rule(path: Path, index: int) -> str:
    before, tile = path[index - 1], path[index]
    if tile in path[:index]:
        return "uses a tile a second time"
    if tile in neighbours(before):
        return ""
    return "is diagonal" if tile in neighbours(before, diagonals=True) else "wraps round the edge"


def _only_path(board: Board, word: str) -> Path:
    """The tiles that any search must have used, if each letter is on exactly one.

    With a choice of tiles, there is no knowing which step the student's code took.
    """
    places = [[(y, x) for y, x in TILES if board[y][x] == letter] for letter in word]
    return tuple(tiles[0] for tiles in places) if all(len(tiles) == 1 for tiles in places) else ()


def _story(board: Board, word: str, said: bool | None, mistakes: Sequence[str]) -> _Story:
    if path := path_of(board, word):
        return _Story(path, frozenset(), f"{word} is on the board: follow the numbers.")
    named = [rule for rule in RELAXATIONS if rule in mistakes]
    path = _only_path(board, word)
    if said and path and path_of(board, word, [*named, *([STAYS] if REUSE in named else [])]):
        steps = {i: rule for i in range(1, len(path)) if (rule := _broken_rule(path, i))}
        i, rule = min(steps.items())
        step = f"the step from {word[i - 1]} ({i}) to {word[i]} ({i + 1}) {rule}"
        return _Story(path, frozenset(steps), f"{word} is not on the board: {step}.")
    path = max(prefixes(board, word), key=len, default=())
    reason = (
        f"no path gets further than {word[: len(path)]}" if path else f"no tile holds {word[0]}"
    )
    return _Story(path, frozenset(), f"{word} is not on the board: {reason}.")


def _numbers(story: _Story, tile: Tile) -> str:
    return ",".join(str(index + 1) for index, at in enumerate(story.path) if at == tile)


def _matters(board: Board, word: str, tile: Tile) -> bool:
    return board[tile[0]][tile[1]] in word


def _has_blanks(board: Board, word: str) -> bool:
    return BLANK not in word and any(BLANK in row for row in board)


def draw_text(board: Board, word: str, *, said: bool | None, mistakes: Sequence[str]) -> str:
    story = _story(board, word, said, mistakes)
    wrong = {story.path[index] for index in story.illegal}
    cells = []
    for y, x in TILES:
        letter = board[y][x] if _matters(board, word, (y, x)) else "."
        mark = "!" if (y, x) in wrong else ""
        cells.append(letter + _numbers(story, (y, x)) + mark)
    width = max(3, *map(len, cells))
    rows = [
        " ".join(c.ljust(width) for c in cells[i : i + SIZE]) for i in range(0, len(cells), SIZE)
    ]
    key = ["A dot is a tile whose letter is not in the word."]
    if _has_blanks(board, word):
        key.append(f"{BLANK} only fills up the board.")
    return "\n".join([*rows, "", story.caption, " ".join(key)])


def _arrow(start: complex, end: complex, illegal: bool) -> str:
    """Between two tile centres, given as x + yj."""
    way = (end - start) / abs(end - start)
    side = way * 1j
    if illegal:  # To one side, in case it runs back along a legal step.
        start, end = start + 9 * side, end + 9 * side
    tail, tip = start + 15 * way, end - 15 * way
    neck = tip - 9 * way
    head = " ".join(
        f"{p.real:.0f},{p.imag:.0f}" for p in (tip, neck + 5.5 * side, neck - 5.5 * side)
    )
    colour, dashes = (RED, ' stroke-dasharray="4 3"') if illegal else (BLUE, "")
    return (
        f'<path d="M{tail.real:.0f} {tail.imag:.0f}L{neck.real:.0f} {neck.imag:.0f}" '
        f'stroke="{colour}" '
        f'stroke-width="3"{dashes}/><polygon points="{head}" fill="{colour}"/>'
    )


def _step(before: Tile, tile: Tile, illegal: bool) -> str:
    if tile == before:
        return ""
    start, end = (complex(x + 0.5, y + 0.5) * CELL for y, x in (before, tile))
    if tile in neighbours(before, diagonals=True):
        return _arrow(start, end, illegal)
    dy, dx = ((b - a + 1) % SIZE - 1 for a, b in zip(before, tile, strict=True))
    out = complex(dx, dy) * CELL  # Off one edge, and in at the other.
    return _arrow(start, start + out, illegal) + _arrow(end - out, end, illegal)


def draw_html(board: Board, word: str, *, said: bool | None, mistakes: Sequence[str]) -> str:
    story = _story(board, word, said, mistakes)
    wrong = {story.path[index] for index in story.illegal}
    shapes = []
    for y, x in TILES:
        left, top, letter = x * CELL, y * CELL, board[y][x]
        if (y, x) in story.path:
            colour = RED if (y, x) in wrong else BLUE
            paint = f'fill="{colour}" fill-opacity=".14" stroke="{colour}" stroke-width="2"'
        else:
            paint = 'fill="none" stroke="currentColor" stroke-opacity=".5"'
        shapes.append(
            f'<rect x="{left + 3}" y="{top + 3}" width="{CELL - 6}" height="{CELL - 6}" '
            f'rx="7" {paint}/>'
        )
        matters = _matters(board, word, (y, x))
        if matters or letter != BLANK:
            ink = 'font-weight="700"' if matters else 'font-size="15"'
            shapes.append(
                f'<text x="{left + 28}" y="{top + 36}" text-anchor="middle" '
                f"{ink}>{escape(letter)}</text>"
            )
        if numbers := _numbers(story, (y, x)):
            cross = " \u2717" if (y, x) in wrong else ""
            shapes.append(
                f'<text x="{left + 7}" y="{top + 15}" font-size="11" font-weight="700">'
                f"{numbers}{cross}</text>"
            )
    shapes += [_step(a, b, i in story.illegal) for i, (a, b) in enumerate(pairwise(story.path), 1)]
    caption, side = escape(story.caption), SIZE * CELL
    if _has_blanks(board, word):
        caption += f" The empty tiles hold {BLANK}, a letter that only fills up the board."
    margin = 14 if "wraps" in story.caption else 0
    return (
        f'<figure><svg viewBox="{-margin} {-margin} {side + 2 * margin} {side + 2 * margin}" '
        'role="img" '
        f'aria-label="{caption}" '
        f'fill="currentColor" font-size="22">{"".join(shapes)}</svg>'
        f"<figcaption>{caption}</figcaption></figure>"
    )
