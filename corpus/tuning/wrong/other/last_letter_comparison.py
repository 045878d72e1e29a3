def chase(board, word, k, r, c, seen):
    if min(r, c) < 0 or max(r, c) > 4 or (r, c) in seen or board[r][c] != word[k]:
        return False
    if word[k] == word[-1]:
        return True
    for a, b in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
        if chase(board, word, k + 1, a, b, seen | {(r, c)}):
            return True
    return False


def find(board, word):
    return any(chase(board, word, 0, r, c, set()) for r in range(5) for c in range(5))
