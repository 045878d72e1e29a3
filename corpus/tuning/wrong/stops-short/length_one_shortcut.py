def chase(board, word, r, c, used):
    if r < 0 or r > 4 or c < 0 or c > 4 or (r, c) in used:
        return False
    if len(word) == 1:
        return True
    if board[r][c] != word[0]:
        return False
    return any(chase(board, word[1:], a, b, used + [(r, c)]) for a, b in [(r - 1, c), (r, c - 1), (r + 1, c), (r, c + 1)])

def find(board, word):
    return any(chase(board, word, r, c, []) for r in range(5) for c in range(5))
