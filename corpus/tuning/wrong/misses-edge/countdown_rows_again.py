def find(board, word):
    def spell(r, c, left, used):
        if not left:
            return True
        if min(r, c) < 0 or max(r, c) > 4 or (r, c) in used or board[r][c] != left[0]:
            return False
        return any(spell(a, b, left[1:], used + [(r, c)])
                   for a, b in ((r, c - 1), (r + 1, c), (r, c + 1), (r - 1, c)))

    for r in range(4, 0, -1):
        for c in range(5):
            if spell(r, c, word, []):
                return True
    return False
