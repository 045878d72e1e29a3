"""When several tiles hold the right letter, your search relies on just one of them, and gives up
if that one leads nowhere. Follow what your code does with the result of each try when there is
more than one.
"""

from _grid import Board, Tile, free, search


def find(board: Board, word: str) -> bool:
    def moves(path: list[Tile]) -> list[Tile]:
        return [(y, x) for y, x in free(path) if board[y][x] == word[len(path)]][:1]

    return search(board, word, moves=moves)
