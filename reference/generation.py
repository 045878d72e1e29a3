"""Make up cases that are close calls: few letters, and words that nearly or just fit."""

from itertools import islice
from random import Random

from .boards import SIZE, TILES
from .boggle import Board
from .paths import neighbours, prefixes

MOST_STEPS = 250
"""A case must be cheap, so that a slow but right solution passes."""


def generate(rng: Random) -> tuple[Board, str]:
    while True:
        letters = rng.sample("ABCDEFGHIJKLMNOPQRSTUVWXY", rng.choice((2, 3, 3, 4, 5, 8)))
        board = [[rng.choice(letters) for _ in range(SIZE)] for _ in range(SIZE)]
        cheat = rng.choice(("", "", "reuse", "reuse", "diagonals", "wraps", "letter", "mark"))
        path = [rng.choice(TILES)]
        for _ in range(rng.randint(2, 9)):
            near = neighbours(path[-1], cheat == "diagonals", cheat == "wraps")
            if free := [tile for tile in near if cheat == "reuse" or tile not in path]:
                path.append(rng.choice(free))
        word = [board[y][x] for y, x in path]
        if cheat == "letter":
            word[rng.randrange(len(word))] = rng.choice(letters)
        if cheat == "mark":  # Letters that get used to cross out a tile.
            word[-1] = rng.choice("JQVX")
        if next(islice(prefixes(board, "".join(word)), MOST_STEPS, None), None) is None:
            return board, "".join(word)
