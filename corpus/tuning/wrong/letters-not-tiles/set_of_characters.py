def helper(board, word, y, x, seen):
    if y < 0 or y > 4 or x < 0 or x > 4:
        return False
    tile = board[y][x]
    if tile != word[0] or tile in seen:
        return False
    if len(word) == 1:
        return True
    return any(helper(board, word[1:], y + dy, x + dx, seen | {tile})
               for dy, dx in [(-1, 0), (1, 0), (0, -1), (0, 1)])


def find(board, word):
    return any(helper(board, word, y, x, set()) for y in range(5) for x in range(5))
