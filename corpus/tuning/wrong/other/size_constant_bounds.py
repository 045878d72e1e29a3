SIZE = 5

def look(board, word, r, c, seen):
    if word == "":
        return True
    if r < 0 or c < 0 or r >= SIZE or c > SIZE:
        return False
    if (r, c) in seen or board[r][c] != word[0]:
        return False
    return any(look(board, word[1:], a, b, seen + [(r, c)]) for a, b in [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)])

def find(board, word):
    return any(look(board, word, r, c, []) for r in range(SIZE) for c in range(SIZE))
