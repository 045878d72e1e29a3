def find(board, word):
    atlas = {}
    for r, row in enumerate(board, 1):
        for c, ch in enumerate(row, 1):
            atlas[r, c] = ch

    def tour(r, c, rest, free):
        if (r, c) not in free or atlas[r, c] != rest[0]:
            return False
        if len(rest) == 1:
            return True
        return any(tour(r + a, c + b, rest[1:], free - {(r, c)}) for a, b in [(0, 1), (-1, 0), (1, 0), (0, -1)])

    return any(tour(r, c, word, set(atlas)) for c in range(1, 6) for r in range(1, 5))
