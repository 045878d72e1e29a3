"""Boggle: decide whether a word can be spelled on a 5x5 board.

A path starts on any tile and steps north, south, west or east. It never steps diagonally or
round an edge, and it uses each tile at most once.

>>> board = make_board("N C A N E  O U I O P  Z Q Z O N  F A D P L  E D E A Z")
>>> [find(board, word) for word in ("NOON", "NOPE", "FADED")]
[True, True, True]
>>> [find(board, word) for word in ("CANON", "QUINE")]
[False, False]
>>> find(make_board("E D O S Z  N S O N R  O U O O P  Z Q Z O R  F A D P L"), "NOOOOS")
True
"""


def make_board(text: str) -> list[list[str]]:
    """Turn 25 letters with white space between them into five rows."""
    letters = text.split()
    return [letters[start : start + 5] for start in range(0, 25, 5)]


def find(board: list[list[str]], word: str) -> bool:
    """Return True if the word can be spelled on the board, and False if it cannot."""


if __name__ == "__main__":
    import doctest

    doctest.testmod()
