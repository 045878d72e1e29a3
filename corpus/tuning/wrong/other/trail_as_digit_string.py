def roam(board, word, r, c, trail):
    if r < 0 or c < 0 or r > 4 or c > 4:
        return False
    key = f"{r}{c}"
    if key in trail or board[r][c] != word[0]:
        return False
    if len(word) == 1:
        return True
    return any(roam(board, word[1:], r + a, c + b, trail + key)
               for a, b in [(-1, 0), (0, 1), (1, 0), (0, -1)])


def find(board, word):
    return any(roam(board, word, r, c, "") for r in range(5) for c in range(5))
