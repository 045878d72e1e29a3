def onward(board, word, r, c, used):
    if r < 0 or r > 4 or c < 0 or c > 4 or (r, c) in used:
        return False
    if word == "":
        return True
    if board[r][c] != word[0]:
        return False
    for a, b in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
        if onward(board, word[1:], a, b, used + [(r, c)]):
            return True
    return False


def find(board, word):
    return any(onward(board, word, r, c, []) for r in range(5) for c in range(5))
