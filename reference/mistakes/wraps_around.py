"""Your search steps off one edge of the board and comes back in at another. Work out which
positions your code tries from a tile on the border, and what Python does with them.

For the teacher: The search leaves one edge and comes in at the opposite one, usually because
index -1 is valid in Python. Go over negative indexes, and why catching IndexError is not a bounds
check.
"""

from _grid import STEPS, Board, Tile, search


def find(board: Board, word: str) -> bool:
    def moves(path: list[Tile]) -> list[Tile]:
        near = [((path[-1][0] + dy) % 5, (path[-1][1] + dx) % 5) for dy, dx in STEPS]
        return [tile for tile in near if tile not in path]

    return search(board, word, moves=moves)
