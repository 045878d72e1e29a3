def hop(board, word, y, x, seen):
    if y < 0 or x < 0 or y >= len(board) or x > len(board[0]):
        return False
    if (y, x) in seen or board[y][x] != word[0]:
        return False
    if len(word) == 1:
        return True
    seen = seen | {(y, x)}
    return (hop(board, word[1:], y - 1, x, seen) or hop(board, word[1:], y + 1, x, seen)
            or hop(board, word[1:], y, x - 1, seen) or hop(board, word[1:], y, x + 1, seen))


def find(board, word):
    return any(hop(board, word, y, x, set()) for y in range(5) for x in range(5))
