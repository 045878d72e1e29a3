"""Tiles that your search tried on a dead end, or from an earlier start tile, stay marked as used,
so a later path that needs them is blocked. Follow what happens to your record of used tiles
when a try fails.

For the teacher: One record of used tiles is shared by all tries and is not undone after a dead
end, so it blocks a later valid path. Go over unmarking on the way back, or giving each call its
own copy.
"""

from _grid import TILES, Board, Tile, beside


def find(board: Board, word: str) -> bool:
    def spells(tile: Tile, rest: str, seen: set[Tile]) -> bool:
        if board[tile[0]][tile[1]] != rest[0] or tile in seen:
            return False
        seen |= {tile}
        return len(rest) == 1 or any(spells(near, rest[1:], seen) for near in beside(tile))

    return any(spells(tile, word, set()) for tile in TILES)
