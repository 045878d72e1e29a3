"""Your function's answer depends on the calls that came before it. Look for anything that lives
on from one call to the next, such as a global or a default argument.

For the teacher: Something survives between calls, usually a global or a mutable default argument,
so an answer depends on earlier ones. Go over when default values are created.
"""

from _grid import Board, search

answers: dict[str, bool] = {}


def find(board: Board, word: str) -> bool:
    return answers.setdefault(word, search(board, word))
