def descend(board, word, y, x, seen):
    if not (0 <= y < 5 and 0 <= x < 5) or (y, x) in seen or board[y][x] != word[0]:
        return False
    if len(word) == 1:
        return True
    for dy, dx in (1, 0), (-1, 0), (0, 1), (0, -1):
        descend(board, word[1:], y + dy, x + dx, seen + ((y, x),))
    return False


def find(board, word):
    return any(descend(board, word, y, x, ()) for y in range(5) for x in range(5))
