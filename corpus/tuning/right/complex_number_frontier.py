def find(board, word):
    grid = {complex(x, y): ch for y, row in enumerate(board) for x, ch in enumerate(row)}
    frontier = {(p, frozenset([p])) for p in grid if grid[p] == word[0]}
    for letter in word[1:]:
        frontier = {
            (p + step, used | {p + step})
            for p, used in frontier
            for step in (1, 1j, -1, -1j)
            if grid.get(p + step) == letter and p + step not in used
        }
    return len(frontier) > 0
