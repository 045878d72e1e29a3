def letter_at(board, y, x):
    if y < 0 or x < 0:
        return None
    try:
        return board[y][x]
    except IndexError:
        return None


def check(board, word, y, x, trail=None):
    trail = trail or []
    if letter_at(board, y, x) != word[0] or [y, x] in trail:
        return False
    if len(word) == 1:
        return True
    trail = trail + [[y, x]]
    up = check(board, word[1:], y - 1, x, trail)
    down = check(board, word[1:], y + 1, x, trail)
    left = check(board, word[1:], y, x - 1, trail)
    right = check(board, word[1:], y, x + 1, trail)
    return up or down or left or right


def find(board, word):
    return True in [check(board, word, y, x) for y in range(5) for x in range(5)]
