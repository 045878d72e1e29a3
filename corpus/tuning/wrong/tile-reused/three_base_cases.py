def find_from(board, word, y, x, seen):
    if board[y][x] != word[0]:
        return False
    if len(word) == 1:
        return True
    if (y, x) in seen:
        return False
    seen = seen | {(y, x)}
    if y < 4 and find_from(board, word[1:], y + 1, x, seen):
        return True
    if y > 0 and find_from(board, word[1:], y - 1, x, seen):
        return True
    if x < 4 and find_from(board, word[1:], y, x + 1, seen):
        return True
    return x > 0 and find_from(board, word[1:], y, x - 1, seen)


def find(board, word):
    return any(find_from(board, word, y, x, set()) for y in range(5) for x in range(5))
