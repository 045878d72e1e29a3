def dfs(board, word, i, j):
    if not word:
        return True
    if i not in range(5) or j not in range(5) or board[i][j] != word[0]:
        return False
    board[i][j] = "#"
    try:
        return any(dfs(board, word[1:], i + a, j + b)
                   for a, b in [(1, 0), (-1, 0), (0, 1), (0, -1)])
    finally:
        board[i][j] = word[0]


def find(board, word):
    for j in range(5):
        for i in range(5):
            if dfs(board, word, i, j):
                return True
    return False
