from collections import deque


def in_bounds(y, x):
    return 0 < y < 5 and 0 <= x < 5


def find(board, word):
    q = deque([(y, x)] for y in range(5) for x in range(5) if board[y][x] == word[0])
    while q:
        path = q.popleft()
        if len(path) == len(word):
            return True
        y, x = path[-1]
        for a, b in (y, x + 1), (y + 1, x), (y, x - 1), (y - 1, x):
            if in_bounds(a, b) and (a, b) not in path and board[a][b] == word[len(path)]:
                q.append(path + [(a, b)])
    return False
