def after(board, word, r, c, seen):
    for a, b in [(r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1)]:
        if 0 <= a < 5 and 0 <= b < 5 and (a, b) not in seen and board[a][b] == word[1]:
            if len(word) == 2 or after(board, word[1:], a, b, seen + [(a, b)]):
                return True
    return False

def find(board, word):
    for r in range(5):
        for c in range(5):
            if board[r][c] == word[0] and after(board, word, r, c, [(r, c)]):
                return True
    return False
