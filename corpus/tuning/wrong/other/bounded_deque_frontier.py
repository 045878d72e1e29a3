from collections import deque


def find(board, word):
    paths = [((r, c),) for r in range(5) for c in range(5) if board[r][c] == word[0]]
    for letter in word[1:]:
        longer = deque(maxlen=25)
        for path in paths:
            r, c = path[-1]
            for a, b in (r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c):
                if 0 <= a < 5 and 0 <= b < 5 and (a, b) not in path and board[a][b] == letter:
                    longer.append(path + ((a, b),))
        paths = longer
    return len(paths) > 0
