"""Your search commits to the first tile that holds the right letter, and gives up if that leads
nowhere. Follow what your code does when one try fails while others are still untried.
"""

from _grid import Board, Tile, free, search


def find(board: Board, word: str) -> bool:
    def moves(path: list[Tile]) -> list[Tile]:
        return [(y, x) for y, x in free(path) if board[y][x] == word[len(path)]][:1]

    return search(board, word, moves=moves)
