def onward(board, word, r, c, used):
    if len(word) == 0:
        return True
    for a, b in [(r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)]:
        if 0 <= a < 5 and 0 <= b < 5 and (a, b) not in used and board[a][b] == word[0]:
            print("found", word[0], "at", a, b)
            return onward(board, word[1:], a, b, used + [(a, b)])
    return False

def find(board, word):
    for r in range(5):
        for c in range(5):
            if board[r][c] == word[0] and onward(board, word[1:], r, c, [(r, c)]):
                return True
    return False
