def match(board, word, r, c, used):
    if r < 0 or c < 0 or r > 4 or c > 4 or (r, c) in used or board[r][c] != word[0]:
        return False
    if len(word) == 1:
        return True
    return any(match(board, word[1:], r + a, c + b, used + ((r, c),))
               for a, b in ((0, 1), (0, -1), (1, 0), (-1, 0)))


def find(board, word):
    r = 0
    while r < len(board):
        c = 0
        while c < len(board[r]) - 1:
            if match(board, word, r, c, ()):
                return True
            c += 1
        r += 1
    return False
