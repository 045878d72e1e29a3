def find(board, word):
    def tryTile(r, c, k, used):
        if k == len(word):
            return True
        if not (0 <= r < 5 and 0 <= c < 5) or (r, c) in used or board[r][c] != word[k]:
            return False
        return any(tryTile(a, b, k + 1, used + [(r, c)]) for a, b in [(r + 1, c), (r - 1, c), (r, c - 1), (r, c + 1)])

    result = False
    for r in range(5):
        for c in range(5):
            if board[r][c] == word[0]:
                result = tryTile(r, c, 0, [])
    return result
