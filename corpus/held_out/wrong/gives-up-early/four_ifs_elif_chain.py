def find_from(board, word, y, x, seen):
    print("at", y, x, "looking for", word)
    if board[y][x] != word[0] or (y, x) in seen:
        return False
    if len(word) == 1:
        return True
    seen = seen | {(y, x)}
    rest = word[1:]
    if y > 0 and board[y - 1][x] == rest[0] and (y - 1, x) not in seen:
        return find_from(board, rest, y - 1, x, seen)
    elif x < 4 and board[y][x + 1] == rest[0] and (y, x + 1) not in seen:
        return find_from(board, rest, y, x + 1, seen)
    elif y < 4 and board[y + 1][x] == rest[0] and (y + 1, x) not in seen:
        return find_from(board, rest, y + 1, x, seen)
    elif x > 0 and board[y][x - 1] == rest[0] and (y, x - 1) not in seen:
        return find_from(board, rest, y, x - 1, seen)
    return False


def find(board, word):
    for y in range(0, 5):
        for x in range(0, 5):
            if find_from(board, word, y, x, set()):
                return True
    return False
