def look(board, word, r, c, been):
    if board[r][c] != word[0]:
        return False
    rest = word[1:]
    if rest == "":
        return True
    been = been + [(r, c)]
    if r > 0 and (r - 1, c) not in been and look(board, rest, r - 1, c, been):
        return True
    if r < 4 and (r + 1, c) not in been and look(board, rest, r + 1, c, been):
        return True
    if c < 4 and (r, c + 1) not in been and look(board, rest, r, c + 1, been):
        return True
    if c > 0 and [r, c - 1] not in been and look(board, rest, r, c - 1, been):
        return True
    return False


def find(board, word):
    return any(look(board, word, r, c, []) for c in range(5) for r in range(5))
