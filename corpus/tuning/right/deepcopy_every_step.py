import copy

def helper(grid, r, c, word):
    if r < 0 or c < 0 or r > 4 or c > 4:
        return False
    if grid[r][c] != word[0]:
        return False
    if len(word) == 1:
        return True
    grid2 = copy.deepcopy(grid)
    grid2[r][c] = None
    for dr, dc in ((0, 1), (0, -1), (1, 0), (-1, 0)):
        if helper(grid2, r + dr, c + dc, word[1:]):
            return True
    return False

def find(board, word):
    for r in range(4, -1, -1):
        for c in range(4, -1, -1):
            if helper(board, r, c, word):
                return True
    return False
