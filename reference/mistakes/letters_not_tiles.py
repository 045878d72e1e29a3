"""Your search misses words in which a letter comes twice, even when each has a tile of its own.
Think about what exactly is used up by a step.

For the teacher: The search records used letters instead of used positions, so it rejects words
with a repeated letter. Go over what identifies a tile.
"""

from _grid import Board, search


def find(board: Board, word: str) -> bool:
    return len(set(word)) == len(word) and search(board, word)
