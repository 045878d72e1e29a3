"""Your search accepts a path that uses the same tile twice. Ask whether, at every step, it knows
all the tiles that the path has used so far.

For the teacher: The search lets a path return to a tile, because it records no used tiles or only
some of them. Go over passing the whole path so far down the recursion.
"""

from _grid import Board, beside, search


def find(board: Board, word: str) -> bool:
    return search(board, word, moves=lambda path: beside(path[-1]))
