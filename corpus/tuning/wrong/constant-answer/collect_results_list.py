def make_board(text):
    letters = text.split()
    return [letters[i:i + 5] for i in range(0, 25, 5)]

def check(board, word, r, c, seen):
    if not (0 <= r < 5 and 0 <= c < 5) or (r, c) in seen or board[r][c] != word[0]:
        return False
    if len(word) == 1:
        return True
    return any(check(board, word[1:], r + a, c + b, seen + [(r, c)]) for a, b in [(0, 1), (1, 0), (0, -1), (-1, 0)])

def find(board, word):
    results = [[check(board, word, r, c, []) for c in range(5)] for r in range(5)]
    return any(results)
