def step(grid, word, i, j):
    if i < 0 or j < 0 or i >= 5 or j >= 5 or grid[i][j] != word[0]:
        return False
    if len(word) == 1:
        return True
    mine = grid[:]
    mine[i][j] = "*"
    return (step(mine, word[1:], i + 1, j) or step(mine, word[1:], i, j + 1)
            or step(mine, word[1:], i - 1, j) or step(mine, word[1:], i, j - 1))


def find(board, word):
    for j in range(5):
        for i in range(5):
            if step([list(row) for row in board], word, i, j):
                return True
    return False
