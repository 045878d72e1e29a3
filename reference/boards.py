"""Read, write, turn and simplify boards and words."""

import re
import unicodedata
from collections.abc import Iterator

from .boggle import Board, Tile

SIZE = 5
TILES: list[Tile] = [(y, x) for y in range(SIZE) for x in range(SIZE)]
BLANK = "Z"
_EXAMPLE = "such as NCANE/OUIOP/ZQZON/FADPL/EDEAZ"


def _tidy(text: object) -> str:
    """Upper-cased, and without what a word processor or a web page adds."""
    plain = unicodedata.normalize("NFKC", str(text))
    return re.sub("[\u200b\ufeff]", "", plain).strip().strip("\u2018\u2019\u201c\u201d").upper()


def _read_board(typed: object) -> Board:
    if isinstance(typed, str):
        lines = [line for line in re.split(r"[/\n]", _tidy(typed)) if line.strip()]
        pieces = _tidy(typed).split()
        if len(lines) == 1 and len(pieces) in (SIZE, SIZE * SIZE):  # YAML folded the lines.
            step = len(pieces) // SIZE
            lines = ["".join(pieces[i : i + step]) for i in range(0, len(pieces), step)]
    elif isinstance(typed, list | tuple):
        lines = ["".join(map(_tidy, r)) if isinstance(r, list | tuple) else _tidy(r) for r in typed]
    else:
        raise ValueError(f"write five rows of five letters, {_EXAMPLE}")
    board = [list(re.sub(r"[\s,]", "", line)) for line in lines]
    if len(board) != SIZE:
        raise ValueError(f"a board is 5x5, but this has {len(board)} rows; write five, {_EXAMPLE}")
    for number, row in enumerate(board, 1):
        if len(row) != SIZE:
            raise ValueError(
                f"a board is 5x5, but row {number} has {len(row)} letters; write five, "
                "and pad with Z"
            )
        if not "".join(row).isalpha():
            raise ValueError(f"row {number} holds something other than letters; use only letters")
    return board


def parse(name: str, typed: object) -> Board | str:
    if name == "board":
        return _read_board(typed)
    word = _tidy(typed) if isinstance(typed, str) else "?"
    if not word:
        raise ValueError("the word is empty; give at least one letter")
    if not word.isalpha():
        raise ValueError("write one word, with letters only")
    return word


def spell(name: str, value: Board | str) -> str:
    return value if isinstance(value, str) else "/".join(map("".join, value))


def to_letters(board: Board) -> str:
    """In reading order. Unlike a board, this can be a key."""
    return "".join(map("".join, board))


def from_letters(letters: str) -> Board:
    return [list(letters[start : start + SIZE]) for start in range(0, len(letters), SIZE)]


def orientations(board: Board, word: str) -> dict[str, tuple[Board, str]]:
    """The seven other rotations and reflections.

    Whether a backtracking mistake shows depends on the order in which neighbours are tried.
    Turning the board tries the orders for the student.
    """
    turned = {}
    for prefix, current in (("turned", board), ("mirrored", [row[::-1] for row in board])):
        for degrees in (0, 90, 180, 270):
            if degrees or prefix == "mirrored":
                turned[f"{prefix}-{degrees}" if degrees else prefix] = current, word
            current = [list(column) for column in zip(*current[::-1], strict=True)]
    return turned


def size(board: Board, word: str) -> tuple[int, int, int]:
    """Simpler means a shorter word, then fewer tiles that are not blank, then fewer starts."""
    letters = to_letters(board)
    return len(word), len(letters) - letters.count(BLANK), letters.count(word[0])


def shrink(board: Board, word: str) -> Iterator[tuple[Board, str]]:
    """Simpler cases, the boldest first."""

    def blanked(tiles: set[Tile]) -> Board:
        return [
            [BLANK if (y, x) in tiles else board[y][x] for x in range(SIZE)] for y in range(SIZE)
        ]

    for length in range(1, len(word)):
        for start in range(len(word) - length + 1):
            yield board, word[start : start + length]
    filled = [(y, x) for y, x in TILES if board[y][x] != BLANK]
    yield blanked({(y, x) for y, x in filled if board[y][x] not in word}), word
    for lines in ((0, 1), (3, 4), (0,), (4,), (1,), (3,), (2,)):
        for axis in (0, 1):
            yield blanked({tile for tile in filled if tile[axis] in lines}), word
    for tile in filled:
        yield blanked({tile}), word
