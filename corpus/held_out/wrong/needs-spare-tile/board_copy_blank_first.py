def helper(grid, word, x, y):
    if grid[y][x] == "-":
        return False
    if word == "":
        return True
    if grid[y][x] != word[0]:
        return False
    grid = [row[:] for row in grid]
    grid[y][x] = "-"
    for dx in (-1, 0, 1):
        for dy in (-1, 0, 1):
            if abs(dx) + abs(dy) != 1:
                continue
            if 0 <= x + dx <= 4 and 0 <= y + dy <= 4:
                if helper(grid, word[1:], x + dx, y + dy):
                    return True
    return False


def find(board, word):
    for x in range(5):
        for y in range(5):
            if helper(board, word, x, y) == True:
                return True
    return False
