"""Your function tells the words apart, but it answers with something other than the values True
and False, such as None, a number or text in quotes. Check every way out of your function,
including reaching its end.
"""

from _grid import Board, search


def find(board: Board, word: str) -> bool | None:
    return search(board, word) or None
