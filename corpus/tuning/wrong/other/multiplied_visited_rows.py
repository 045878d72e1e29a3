def find(board, word):
    visited = [[False] * 5] * 5

    def dfs(r, c, k):
        if k == len(word):
            return True
        if r < 0 or r > 4 or c < 0 or c > 4 or visited[r][c] or board[r][c] != word[k]:
            return False
        visited[r][c] = True
        ok = dfs(r + 1, c, k + 1) or dfs(r - 1, c, k + 1) or dfs(r, c + 1, k + 1) or dfs(r, c - 1, k + 1)
        visited[r][c] = False
        return ok

    return any(dfs(r, c, 0) for r in range(5) for c in range(5))
