def extend(board, word, y, x, path=[]):
    if not (0 <= y < 5 and 0 <= x < 5) or (y, x) in path or board[y][x] != word[0]:
        return False
    if len(word) == 1:
        return True
    path.append((y, x))
    for a, b in (y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1):
        if extend(board, word[1:], a, b):
            return True
    path.pop()
    return False


def find(board, word):
    return any(extend(board, word, y, x) for y in range(5) for x in range(5))
