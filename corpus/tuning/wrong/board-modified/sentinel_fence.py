def find(board, word):
    for row in board:
        row.append(" ")
    grid = board + [[" "] * 6]

    def go(r, c, rest, used):
        if grid[r][c] != rest[0] or (r, c) in used:
            return False
        if len(rest) == 1:
            return True
        return any(go(a, b, rest[1:], used | {(r, c)}) for a, b in [(r, c - 1), (r + 1, c), (r - 1, c), (r, c + 1)])

    return any(go(r, c, word, set()) for r in range(5) for c in range(5))
