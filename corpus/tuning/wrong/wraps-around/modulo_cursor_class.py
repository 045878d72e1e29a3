from typing import NamedTuple


class Cursor(NamedTuple):
    y: int
    x: int

    def moved(self, dy, dx):
        return Cursor((self.y + dy) % 5, (self.x + dx) % 5)


def run(board, word, at, used):
    if at in used or board[at.y][at.x] != word[0]:
        return False
    return len(word) == 1 or any(run(board, word[1:], at.moved(*d), used | {at})
                                 for d in [(1, 0), (0, 1), (-1, 0), (0, -1)])


def find(board, word):
    return any(run(board, word, Cursor(y, x), set()) for y in range(5) for x in range(5))
