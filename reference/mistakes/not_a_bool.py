"""Your search is right, but it sometimes answers with something other than True or False. Check
every way out of your function, including reaching its end.
"""

from _grid import Board, search


def find(board: Board, word: str) -> bool | None:
    return search(board, word) or None
