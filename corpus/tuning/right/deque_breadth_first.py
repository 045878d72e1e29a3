from collections import deque


def find(board, word):
    queue = deque()
    for y in range(5):
        for x in range(5):
            if board[y][x] == word[0]:
                queue.append((y, x, word[1:], {(y, x)}))
    while queue:
        y, x, rest, seen = queue.popleft()
        if rest == "":
            return True
        for dy, dx in [(0, 1), (0, -1), (1, 0), (-1, 0)]:
            a, b = y + dy, x + dx
            if 0 <= a < 5 and 0 <= b < 5 and (a, b) not in seen and board[a][b] == rest[0]:
                queue.append((a, b, rest[1:], seen | {(a, b)}))
    return False
