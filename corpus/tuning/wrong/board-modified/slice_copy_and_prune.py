def find(board, word):
    grid = board[:]
    for r in range(5):
        for c in range(5):
            if grid[r][c] not in word:
                grid[r][c] = "-"
        print(grid[r])
    paths = [[(r, c)] for r in range(5) for c in range(5) if grid[r][c] == word[0]]
    for ch in word[1:]:
        new = []
        for p in paths:
            r, c = p[-1]
            for a, b in [(r + 1, c), (r - 1, c), (r, c - 1), (r, c + 1)]:
                if 0 <= a < 5 and 0 <= b < 5 and grid[a][b] == ch and (a, b) not in p:
                    new.append(p + [(a, b)])
        paths = new
    return bool(paths)
