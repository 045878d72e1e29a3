def use(board, word, y, x):
    if not (0 <= y < 5 and 0 <= x < 5) or board[y][x] != word[0]:
        return False
    board[y][x] = board[y][x].lower()
    if len(word) == 1:
        return True
    result = (use(board, word[1:], y, x + 1) or use(board, word[1:], y, x - 1)
              or use(board, word[1:], y + 1, x) or use(board, word[1:], y - 1, x))
    board[y][x] = board[y][x].upper()
    return result


def find(board, word):
    return any(use(board, word, y, x) for x in range(5) for y in range(5))
