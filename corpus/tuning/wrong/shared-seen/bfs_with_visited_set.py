from collections import deque


def find(board, word):
    for start in [(r, c) for r in range(5) for c in range(5) if board[r][c] == word[0]]:
        visited = {start}
        todo = deque([(start, 1)])
        while todo:
            (r, c), n = todo.popleft()
            if n == len(word):
                return True
            for a, b in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
                if 0 <= a < 5 and 0 <= b < 5 and (a, b) not in visited and board[a][b] == word[n]:
                    visited.add((a, b))
                    todo.append(((a, b), n + 1))
    return False
