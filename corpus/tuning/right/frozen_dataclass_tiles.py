from dataclasses import dataclass


@dataclass(frozen=True)
class Tile:
    row: int
    col: int
    letter: str

    def touches(self, other):
        return abs(self.row - other.row) + abs(self.col - other.col) == 1


def spell(options, free, word):
    for tile in options:
        if tile.letter == word[0]:
            left = [t for t in free if t is not tile]
            if len(word) == 1 or spell([t for t in left if t.touches(tile)], left, word[1:]):
                return True
    return False


def find(board, word):
    tiles = [Tile(r, c, ch) for r, row in enumerate(board) for c, ch in enumerate(row)]
    return spell(tiles, tiles, word)
