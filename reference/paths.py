"""Walk a board under the real rules, or with some of them relaxed."""

from collections.abc import Collection, Iterator
from functools import cache
from itertools import islice

from .boards import SIZE, TILES
from .boggle import Board, Tile

Path = tuple[Tile, ...]
STEPS = ((-1, 0), (1, 0), (0, -1), (0, 1))
REUSE, DIAGONALS, WRAPS = RELAXATIONS = "tile-reused", "diagonals", "wraps-around"
STAYS = "stays"
"""A step may go nowhere, which is a way of using a tile twice."""
MOST_PATHS = 20_000


@cache
def neighbours(tile: Tile, diagonals: bool = False, wraps: bool = False) -> tuple[Tile, ...]:
    y, x = tile
    steps = STEPS + (((-1, -1), (-1, 1), (1, -1), (1, 1)) if diagonals else ())
    near = [(y + dy, x + dx) for dy, dx in steps]
    if wraps:
        near += [(row % SIZE, column % SIZE) for row, column in near]
        for step in (-1, 1):  # A board kept as one list wraps onto the next row or column.
            near.append(divmod((y * SIZE + x + step) % len(TILES), SIZE))
            near.append(divmod((x * SIZE + y + step) % len(TILES), SIZE)[::-1])
    return tuple(dict.fromkeys(other for other in near if other in TILES))


def prefixes(board: Board, word: str, relaxed: Collection[str] = ()) -> Iterator[Path]:
    """Paths that spell the start of the word or all of it, depth first, up to MOST_PATHS."""
    diagonals, wraps, reuse = DIAGONALS in relaxed, WRAPS in relaxed, REUSE in relaxed
    expanded: set[tuple[Tile, int]] = set()

    def extend(path: Path) -> Iterator[Path]:
        if path:
            yield path
        if len(path) == len(word):
            return
        staying = path[-1:] if STAYS in relaxed and (reuse or path[-1:] != path[-2:-1]) else ()
        for tile in (*neighbours(path[-1], diagonals, wraps), *staying) if path else TILES:
            if board[tile[0]][tile[1]] != word[len(path)]:
                continue
            # With reuse, the way to a tile does not matter, so one way is enough.
            if (tile, len(path)) not in expanded if reuse else tile not in path or tile in staying:
                expanded.add((tile, len(path)))
                yield from extend((*path, tile))

    return islice(extend(()), MOST_PATHS)


def path_of(board: Board, word: str, relaxed: Collection[str] = ()) -> Path | None:
    return next((path for path in prefixes(board, word, relaxed) if len(path) == len(word)), None)
