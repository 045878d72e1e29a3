"""Your search never steps in one of the four directions, so it misses every word that needs that
step. Try a two-letter word that runs in each direction in turn.

For the teacher: One of the four steps is never taken, often because an offset is repeated or has
the wrong sign. Show how one list of offsets replaces four copied branches.
"""

from _grid import STEPS, Board, free, search


def find(board: Board, word: str) -> bool:
    return search(board, word, moves=lambda path: free(path, STEPS[1:]))
