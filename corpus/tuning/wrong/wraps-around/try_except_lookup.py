def probe(board, word, y, x, seen):
    try:
        letter = board[y][x]
    except IndexError:
        return False
    if letter != word[0] or (y % 5, x % 5) in seen:
        return False
    if len(word) == 1:
        return True
    seen = seen + [(y % 5, x % 5)]
    return any(probe(board, word[1:], b, a, seen)
               for b, a in [(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)])


def find(board, word):
    return any(probe(board, word, y, x, []) for y in range(5) for x in range(5))
