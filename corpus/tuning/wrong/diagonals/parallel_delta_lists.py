DR = [-1, 0, 1, 0, 1]
DC = [0, 1, 0, -1, 1]


def dfs(grid, word, r, c):
    if r < 0 or c < 0 or r > 4 or c > 4 or grid[r][c] != word[0]:
        return False
    if len(word) == 1:
        return True
    grid[r][c] = ""
    for d in range(len(DR)):
        if dfs(grid, word[1:], r + DR[d], c + DC[d]):
            return True
    grid[r][c] = word[0]
    return False


def find(board, word):
    grid = [row.copy() for row in board]
    return any(dfs(grid, word, r, c) for r in range(5) for c in range(5))
