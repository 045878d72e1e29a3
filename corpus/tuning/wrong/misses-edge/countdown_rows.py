def find(board, word):
    tiles = {(r, c): ch for r, row in enumerate(board) for c, ch in enumerate(row)}

    def ok(r, c, rest, seen):
        if tiles.get((r, c)) != rest[0] or (r, c) in seen:
            return False
        return len(rest) == 1 or any(
            ok(a, b, rest[1:], {*seen, (r, c)})
            for a, b in [(r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)])

    for r in range(4, 0, -1):
        for c in range(5):
            if ok(r, c, word, set()):
                return True
    return False
