"""What the wrong solutions share, so that each of them shows only its own slip."""

from collections.abc import Callable, Iterable

Board = list[list[str]]
Tile = tuple[int, int]
TILES = [(y, x) for y in range(5) for x in range(5)]
STEPS = [(-1, 0), (1, 0), (0, -1), (0, 1)]


def beside(tile: Tile, steps: list[Tile] = STEPS) -> list[Tile]:
    return [near for dy, dx in steps if (near := (tile[0] + dy, tile[1] + dx)) in TILES]


def search(
    board: Board,
    word: str,
    starts: Iterable[Tile] = TILES,
    moves: Callable[[list[Tile]], Iterable[Tile]] | None = None,
) -> bool:
    """A right search, unless `starts` or `moves` (the tiles a path may go on to) is wrong."""

    def spells(path: list[Tile]) -> bool:
        y, x = path[-1]
        if board[y][x] != word[len(path) - 1]:
            return False
        return len(path) == len(word) or any(spells([*path, t]) for t in (moves or free)(path))

    return any(spells([start]) for start in starts)


def free(path: list[Tile], steps: list[Tile] = STEPS) -> list[Tile]:
    return [tile for tile in beside(path[-1], steps) if tile not in path]
