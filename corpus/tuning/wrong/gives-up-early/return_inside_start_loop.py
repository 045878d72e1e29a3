def check(board, word, y, x, seen):
    if not (0 <= y < 5 and 0 <= x < 5) or (y, x) in seen or board[y][x] != word[0]:
        return False
    if len(word) == 1:
        return True
    return any(check(board, word[1:], y + a, x + b, seen | {(y, x)})
               for a, b in [(-1, 0), (1, 0), (0, -1), (0, 1)])


def find(board, word):
    for y in range(5):
        for x in range(5):
            if board[y][x] == word[0]:
                return check(board, word, y, x, set())
    return False
