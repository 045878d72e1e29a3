def find(board, word):
    grid = {}
    for r in range(1, 5):
        for c in range(5):
            grid[(r, c)] = board[r][c]
    paths = [[p] for p in grid if grid[p] == word[0]]
    while paths:
        path = paths.pop()
        if len(path) == len(word):
            return True
        r, c = path[-1]
        for p in [(r, c + 1), (r, c - 1), (r + 1, c), (r - 1, c)]:
            if p not in path and grid.get(p) == word[len(path)]:
                paths.append(path + [p])
    return False
