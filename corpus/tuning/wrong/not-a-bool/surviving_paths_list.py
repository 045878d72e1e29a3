def find(board, word):
    grid = {(y, x): board[y][x] for y in range(5) for x in range(5)}
    alive = [[p] for p in grid if grid[p] == word[0]]
    for letter in word[1:]:
        grown = []
        for path in alive:
            y, x = path[-1]
            for p in (y, x - 1), (y, x + 1), (y - 1, x), (y + 1, x):
                if grid.get(p) == letter and p not in path:
                    grown.append(path + [p])
        alive = grown
    return alive
