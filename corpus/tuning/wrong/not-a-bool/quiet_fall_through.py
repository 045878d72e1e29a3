def probe(board, word, r, c, seen):
    if not word:
        return True
    if 0 <= r < 5 and 0 <= c < 5 and (r, c) not in seen and board[r][c] == word[0]:
        for a, b in (r, c + 1), (r - 1, c), (r, c - 1), (r + 1, c):
            if probe(board, word[1:], a, b, seen + [(r, c)]):
                return True

def find(board, word):
    for r in range(5):
        for c in range(5):
            if probe(board, word, r, c, []):
                return True
