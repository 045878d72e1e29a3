def find_from(board, word, y, x, seen):
    print("at", y, x, "looking for", word)
    if board[y][x] != word[0] or (y, x) in seen:
        return False
    if len(word) == 1:
        return True
    seen = seen | {(y, x)}
    rest = word[1:]
    if y > 0 and find_from(board, rest, y - 1, x, seen):
        return True
    if x < 4 and find_from(board, rest, y, x, seen):
        return True
    if y < 4 and find_from(board, rest, y + 1, x, seen):
        return True
    if x > 0 and find_from(board, rest, y, x - 1, seen):
        return True
    return False


def find(board, word):
    for y in range(0, 5):
        for x in range(0, 5):
            if find_from(board, word, y, x, set()):
                return True
    return False
