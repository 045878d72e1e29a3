def dfs(board, word, i, j):
    if not word:
        return True
    if i < 0 or j < 0 or i > 4 or j > 4 or board[i][j] != word[0]:
        return False
    saved, board[i][j] = board[i][j], "#"
    for a, b in (i + 1, j), (i - 1, j), (i, j + 1), (i, j - 1):
        if dfs(board, word[1:], a, b):
            return True
    board[i][j] = saved
    return False


def find(board, word):
    return any(dfs(board, word, i, j) for i in range(5) for j in range(5))
