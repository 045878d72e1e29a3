"""Your function's answer depends on the calls that came before it. Look for anything that lives
on from one call to the next, such as a global or a default argument.
"""

from _grid import Board, search

answers: dict[str, bool] = {}


def find(board: Board, word: str) -> bool:
    return answers.setdefault(word, search(board, word))
