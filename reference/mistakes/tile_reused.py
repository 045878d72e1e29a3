"""Your search accepts a path that uses the same tile twice. Ask whether, at every step, it knows
all the tiles that the path has used so far.
"""

from _grid import Board, beside, search


def find(board: Board, word: str) -> bool:
    return search(board, word, moves=lambda path: beside(path[-1]))
