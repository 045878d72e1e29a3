def find(board, word):
    steps = [(a, b) for a in (-1, 0, 1) for b in (-1, 0, 1) if a != b]

    def dig(r, c, i, seen):
        if r < 0 or r > 4 or c < 0 or c > 4 or (r, c) in seen or board[r][c] != word[i]:
            return False
        if i + 1 == len(word):
            return True
        return any(dig(r + a, c + b, i + 1, seen + [(r, c)]) for a, b in steps)

    for r in range(5):
        for c in range(5):
            if dig(r, c, 0, []):
                return True
    return False
