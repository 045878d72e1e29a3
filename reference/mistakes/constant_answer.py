"""Your function's answers all count as true, or all as false, whatever the board and the word.
Check that it is finished, and that it returns the result of its search as True or False, rather
than printing or dropping it.

For the teacher: Every answer counts as true, or every answer as false. The function may be
unfinished, print its result, or drop what the recursive call returns. Go over how a value travels
back up through the calls.
"""

from _grid import Board


def find(board: Board, word: str) -> bool:
    return False
