def eat(board, word, y, x, trail):
    if not (0 <= y <= 4 and 0 <= x <= 4) or (y, x) in trail:
        return False
    if not word.startswith(board[y][x]):
        return False
    left = word.lstrip(board[y][x])
    if not left:
        return True
    return any(eat(board, left, b, a, [*trail, (y, x)])
               for b, a in [(y, x - 1), (y, x + 1), (y - 1, x), (y + 1, x)])


def find(board, word):
    return any(eat(board, word, y, x, []) for y in range(5) for x in range(5))
