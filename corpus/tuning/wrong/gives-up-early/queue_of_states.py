from collections import deque, namedtuple

State = namedtuple("State", "y x rest used")


def find(board, word):
    todo = deque(State(y, x, word[1:], {(y, x)})
                 for x in range(5) for y in range(5) if board[y][x] == word[0])
    while todo:
        s = todo.popleft()
        if not s.rest:
            return True
        moves = [(y, x) for y, x in [(s.y + 1, s.x), (s.y - 1, s.x), (s.y, s.x + 1), (s.y, s.x - 1)]
                 if 0 <= y < 5 and 0 <= x < 5 and (y, x) not in s.used and board[y][x] == s.rest[0]]
        if not moves:
            return False
        todo.extendleft(State(y, x, s.rest[1:], s.used | {(y, x)}) for y, x in moves)
    return False
