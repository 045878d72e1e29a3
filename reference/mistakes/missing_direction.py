"""Your search never steps in one of the four directions, so it misses every word that needs that
step. Try a two-letter word that runs in each direction in turn.
"""

from _grid import STEPS, Board, free, search


def find(board: Board, word: str) -> bool:
    return search(board, word, moves=lambda path: free(path, STEPS[1:]))
