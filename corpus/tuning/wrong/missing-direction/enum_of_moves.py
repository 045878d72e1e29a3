from enum import Enum

class Move(Enum):
    LEFT = (0, -1)
    UP = (-1, 0)
    RIGHT = (0, 1)
    DOWN = (0, 1)

def find(board, word):
    def can(r, c, rest, used):
        if not rest:
            return True
        if r not in range(5) or c not in range(5) or (r, c) in used or board[r][c] != rest[0]:
            return False
        return any(can(r + m.value[0], c + m.value[1], rest[1:], used | {(r, c)}) for m in Move)
    return any(can(r, c, word, set()) for r in range(5) for c in range(5))
