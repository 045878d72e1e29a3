def make_board(text):
    letters = text.split()
    return [letters[i:i + 5] for i in range(0, 25, 5)]

def remaining(board, letters, r, c, used):
    if not letters:
        return True
    for a, b in [(r, c - 1), (r, c + 1), (r - 1, c), (r + 1, c)]:
        if 0 <= a < 5 and 0 <= b < 5 and board[a][b] == letters[0] and (a, b) not in used:
            if remaining(board, letters[1:], a, b, used + [(a, b)]):
                return True
    return False

def find(board, word):
    for r in range(5):
        for c in range(5):
            if board[r][c] == word[0] and remaining(board, word[1:], r, c, []):
                return True
    return False
