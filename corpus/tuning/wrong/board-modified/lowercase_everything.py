def go(board, word, r, c, seen):
    if word == "":
        return True
    if not (0 <= r < 5 and 0 <= c < 5) or (r, c) in seen or board[r][c] != word[0]:
        return False
    return any(go(board, word[1:], a, b, seen + [(r, c)]) for a, b in [(r, c + 1), (r - 1, c), (r, c - 1), (r + 1, c)])

def find(board, word):
    for row in board:
        for i in range(5):
            row[i] = row[i].lower()
    return any(go(board, word.lower(), r, c, []) for r in range(5) for c in range(5))
