def follow(board, word, y, x, trail):
    if not (0 <= y < 5 and 0 <= x < 5):
        return False
    if board[y][x] != word[0] or (y, x) in trail:
        return False
    if len(word) == 1:
        return True
    trail += [(y, x)]
    for dy, dx in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
        if follow(board, word[1:], y + dy, x + dx, trail):
            return True
    return False


def find(board, word):
    return any(follow(board, word, y, x, []) for y in range(5) for x in range(5))
