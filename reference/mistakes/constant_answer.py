"""Your function's answers all count as true, or all as false, whatever the board and the word.
Check that it is finished, and that it returns the result of its search as True or False, rather
than printing or dropping it.
"""

from _grid import Board


def find(board: Board, word: str) -> bool:
    return False
