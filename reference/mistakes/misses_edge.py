"""Your search never starts from, or never steps onto, a row or column on the border. Check the
first and last values that your loops and bounds let through.

For the teacher: A bound is off by one, so a row or column on the border is never started from or
never entered. Go over where range stops, and < against <= in a bounds check.
"""

from _grid import TILES, Board, search


def find(board: Board, word: str) -> bool:
    return search(board, word, starts=[(y, x) for y, x in TILES if y < 4])
