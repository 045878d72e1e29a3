"""When several tiles hold the right letter, your search relies on just one of them, and gives up
if that one leads nowhere. Follow what your code does with the result of each try when there is
more than one.

For the teacher: The search commits to the first tile that matches, typically with a return inside
the loop. Go over backtracking: a success may return at once, but a failure must go on to the next
candidate.
"""

from _grid import Board, Tile, free, search


def find(board: Board, word: str) -> bool:
    def moves(path: list[Tile]) -> list[Tile]:
        return [(y, x) for y, x in free(path) if board[y][x] == word[len(path)]][:1]

    return search(board, word, moves=moves)
