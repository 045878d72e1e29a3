"""Your search misses a word whose last tile has no free neighbour. Ask at which moment your code
decides that the word is complete.

For the teacher: The search notices that the word is complete only after one more step, which
fails when the last tile has no free neighbour. Go over the order of the base cases.
"""

from _grid import TILES, Board, Tile, free


def find(board: Board, word: str) -> bool:
    def spells(path: list[Tile]) -> bool:
        if len(path) > len(word):
            return True
        matches = board[path[-1][0]][path[-1][1]] == word[len(path) - 1]
        return matches and any(spells([*path, tile]) for tile in free(path))

    return any(spells([tile]) for tile in TILES)
