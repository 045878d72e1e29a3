"""The reference solution: can a word be spelled on a Boggle board?"""

Board = list[list[str]]
Tile = tuple[int, int]


def find(board: Board, word: str) -> bool:
    """Is there a path that spells the word, stepping north, south, west or east?"""
    for y in range(5):
        for x in range(5):
            if find_from(board, word, y, x, set()):
                return True
    return False


def find_from(board: Board, word: str, y: int, x: int, seen: set[Tile]) -> bool:
    """Can the word be spelled from row y, column x, without using a tile in `seen`?"""
    if board[y][x] != word[0]:
        return False  # NO: the tile holds another letter.
    if (y, x) in seen:
        return False  # SEEN: the tile is already on this path.
    if len(word) == 1:
        return True  # WIN: that was the last letter.

    # OK so far. This makes a new set. `seen |= ...` would change the caller's set instead, and
    # then a dead end would keep its tiles from every other path.
    seen = seen | {(y, x)}
    rest = word[1:]

    if y > 0 and find_from(board, rest, y - 1, x, seen):  # North.
        return True
    if y < 4 and find_from(board, rest, y + 1, x, seen):  # South.
        return True
    if x > 0 and find_from(board, rest, y, x - 1, seen):  # West.
        return True
    return x < 4 and find_from(board, rest, y, x + 1, seen)  # East.
