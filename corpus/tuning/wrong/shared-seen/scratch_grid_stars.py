def hunt(grid, word, r, c):
    if len(word) == 0:
        return True
    if r in (-1, 5) or c in (-1, 5) or grid[r][c] != word[0]:
        return False
    grid[r][c] = "*"
    for dr, dc in [(0, -1), (-1, 0), (0, 1), (1, 0)]:
        if hunt(grid.copy(), word[1:], r + dr, c + dc):
            return True
    return False

def find(board, word):
    for r in reversed(range(5)):
        for c in reversed(range(5)):
            if hunt([row[:] for row in board], word, r, c):
                return True
    return False
