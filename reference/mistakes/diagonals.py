"""Your search takes a diagonal step, between tiles that touch only at a corner. List the tiles
that your code treats as neighbours of one tile, and compare them with the rules.

For the teacher: The search treats tiles that touch at a corner as neighbours, as the board game
does. Go over this exercise's rule, and which offsets two nested loops from -1 to 1 produce.
"""

from _grid import STEPS, Board, free, search


def find(board: Board, word: str) -> bool:
    steps = [*STEPS, (-1, -1), (-1, 1), (1, -1), (1, 1)]
    return search(board, word, moves=lambda path: free(path, steps))
