def seek(board, word, y, x, seen):
    if (y, x) in seen or board[y][x] != word[0]:
        return False
    if len(word) == 1:
        return True
    steps = []
    if x - 1 > 0:
        steps.append((y, x - 1))
    if x + 1 < 5:
        steps.append((y, x + 1))
    if y - 1 >= 0:
        steps.append((y - 1, x))
    if y + 1 < 5:
        steps.append((y + 1, x))
    return any(seek(board, word[1:], b, a, seen + [(y, x)]) for b, a in steps)


def find(board, word):
    return any(seek(board, word, y, x, []) for y in range(5) for x in range(5))
