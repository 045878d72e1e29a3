def take(board, letters, r, c, seen):
    if not (0 <= r < 5 and 0 <= c < 5) or (r, c) in seen or board[r][c] != letters[0]:
        return False
    letters.pop(0)
    if letters == []:
        return True
    for a, b in [(r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)]:
        if take(board, letters, a, b, seen + [(r, c)]):
            return True
    return False

def find(board, word):
    return any(take(board, list(word), r, c, []) for r in range(5) for c in range(5))
