"""Your search misses words in which a letter comes twice, even when each has a tile of its own.
Think about what exactly is used up by a step.
"""

from _grid import Board, search


def find(board: Board, word: str) -> bool:
    return len(set(word)) == len(word) and search(board, word)
