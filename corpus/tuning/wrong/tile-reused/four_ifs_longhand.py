def move(b, w, r, c, old):
    if w == "":
        return True
    old = old + [(r, c)]
    if c < 4 and b[r][c + 1] == w[0] and (r, c + 1) not in old:
        if move(b, w[1:], r, c + 1, old):
            return True
    if r < 4 and b[r + 1][c] == w[0] and (r + 1, c) not in old:
        if move(b, w[1:], r + 1, c, old):
            return True
    if c > 0 and b[r][c - 1] == w[0] and (r, c - 1) not in old:
        if move(b, w[1:], r, c - 1, old):
            return True
    if r > 0 and b[r - 1][c] == w[0] and [r - 1, c] not in old:
        if move(b, w[1:], r - 1, c, old):
            return True
    return False

def find(board, word):
    for r in range(5):
        for c in range(5):
            if board[r][c] == word[0] and move(board, word[1:], r, c, []):
                return True
    return False
