"""Your search reports success one letter early, without checking that the last letter is there.
Trace a two-letter word whose second letter is not on the board.

For the teacher: The base case fires one letter early, so the last letter is never checked. Trace
a two-letter word in class, and say what the index means at each call.
"""

from _grid import Board, search


def find(board: Board, word: str) -> bool:
    return search(board, word[:-1] or word)
