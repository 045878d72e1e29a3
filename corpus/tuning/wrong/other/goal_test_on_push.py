from collections import deque


def find(board, word):
    queue = deque([(r, c)] for r in range(5) for c in range(5) if board[r][c] == word[0])
    while queue:
        path = queue.popleft()
        r, c = path[-1]
        for a, b in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
            if 0 <= a < 5 and 0 <= b < 5 and (a, b) not in path:
                if word.startswith(board[a][b], len(path)):
                    if len(path) + 1 == len(word):
                        return True
                    queue.append(path + [(a, b)])
    return False
