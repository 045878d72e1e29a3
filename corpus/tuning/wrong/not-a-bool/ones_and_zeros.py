def trial(board, word, r, c, seen):
    if r < 0 or c < 0 or r > 4 or c > 4 or (r, c) in seen or board[r][c] != word[0]:
        return 0
    if len(word) == 1:
        return 1
    s = seen + [(r, c)]
    w = word[1:]
    return trial(board, w, r, c - 1, s) or trial(board, w, r, c + 1, s) or trial(board, w, r - 1, c, s) or trial(board, w, r + 1, c, s)

def find(board, word):
    return max(trial(board, word, r, c, []) for r in range(5) for c in range(5))
