def consume(board, letters, y, x, seen):
    if not (0 <= y < 5 and 0 <= x < 5) or (y, x) in seen or board[y][x] != letters[0]:
        return False
    letters.pop(0)
    if not letters:
        return True
    for a, b in (y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1):
        if consume(board, letters, a, b, seen | {(y, x)}):
            return True
    return False


def find(board, word):
    return any(consume(board, list(word), y, x, set()) for y in range(5) for x in range(5))
