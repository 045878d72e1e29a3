def attempt(board, word, pos, taken):
    y, x = pos
    if y < 0 or x < 0 or y > 4 or x > 4 or pos in taken:
        return False
    taken.add(pos)
    if board[y][x] != word[0]:
        return False
    if len(word) == 1:
        return True
    for nxt in [(y, x - 1), (y, x + 1), (y - 1, x), (y + 1, x)]:
        if attempt(board, word[1:], nxt, taken):
            return True
    taken.remove(pos)
    return False


def find(board, word):
    return any(attempt(board, word, divmod(n, 5), set()) for n in range(25))
