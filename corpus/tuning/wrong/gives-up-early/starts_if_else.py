def works(board, word, r, c, seen):
    if not word:
        return True
    if r in (-1, 5) or c in (-1, 5) or (r, c) in seen or board[r][c] != word[0]:
        return False
    return any(works(board, word[1:], a, b, seen + [(r, c)]) for a, b in [(r, c - 1), (r - 1, c), (r, c + 1), (r + 1, c)])

def find(board, word):
    starts = [(r, c) for r in range(5) for c in range(5) if board[r][c] == word[0]]
    while starts:
        r, c = starts.pop()
        if works(board, word, r, c, []):
            return True
        else:
            return False
    return False
