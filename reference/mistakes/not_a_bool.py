"""Your function tells the words apart, but it answers with something other than the values True
and False, such as None, a number or text in quotes. Check every way out of your function,
including reaching its end.

For the teacher: The answers are right but are not True and False, for example None from reaching
the end of the function. Go over implicit returns, and truthy values against booleans.
"""

from _grid import Board, search


def find(board: Board, word: str) -> bool | None:
    return search(board, word) or None
