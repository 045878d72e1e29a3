"""Your function leaves the caller's board changed, so the next search on it would go wrong. Look
at the board after a call that finds its word, and after one that does not.

For the teacher: The search marks tiles by writing on the caller's board, and does not restore
them on every way out, often the successful one. Go over aliasing, and undoing a change before
each return.
"""

from _grid import Board, search


def find(board: Board, word: str) -> bool:
    found = search(board, word)
    if found:
        board[0][0] = "#"
    return found
