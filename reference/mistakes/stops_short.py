"""Your search reports success one letter early, without checking that the last letter is there.
Trace a two-letter word whose second letter is not on the board.
"""

from _grid import Board, search


def find(board: Board, word: str) -> bool:
    return search(board, word[:-1] or word)
