from dataclasses import dataclass, field


@dataclass
class Cell:
    letter: str
    y: int = field(compare=False)
    x: int = field(compare=False)


def find(board, word):
    cells = [Cell(board[y][x], y, x) for y in range(5) for x in range(5)]
    paths = [[c] for c in cells if c.letter == word[0]]
    for letter in word[1:]:
        paths = [p + [c] for p in paths for c in cells
                 if c.letter == letter and c not in p
                 and abs(c.y - p[-1].y) + abs(c.x - p[-1].x) == 1]
    return paths != []
