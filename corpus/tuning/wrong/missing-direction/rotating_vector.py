def find(board, word):
    grid = {(r, c): board[r][c] for r in range(5) for c in range(5)}
    todo = [[p] for p in grid if grid[p] == word[0]]
    while todo:
        path = todo.pop()
        if len(path) == len(word):
            return True
        dr, dc = 0, 1
        for turn in range(1, 4):
            p = (path[-1][0] + dr, path[-1][1] + dc)
            if p not in path and grid.get(p) == word[len(path)]:
                todo.append(path + [p])
            dr, dc = dc, -dr
    return False
