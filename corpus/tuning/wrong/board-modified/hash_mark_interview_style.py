def find(board, word):
    def dfs(i, j, k):
        if k == len(word):
            return True
        if i < 0 or j < 0 or i > 4 or j > 4 or board[i][j] != word[k]:
            return False
        tmp, board[i][j] = board[i][j], "#"
        if dfs(i + 1, j, k + 1) or dfs(i, j + 1, k + 1) or dfs(i - 1, j, k + 1) or dfs(i, j - 1, k + 1):
            return True
        board[i][j] = tmp
        return False

    return any(dfs(i, j, 0) for i in range(5) for j in range(5))
