found = False


def explore(board, word, y, x, seen):
    global found
    if found or y < 0 or x < 0 or y > 4 or x > 4:
        return
    if board[y][x] == word[0] and (y, x) not in seen:
        if len(word) == 1:
            found = True
            return
        for dy, dx in (0, 1), (0, -1), (1, 0), (-1, 0):
            explore(board, word[1:], y + dy, x + dx, seen | {(y, x)})


def find(board, word):
    for y in range(5):
        for x in range(5):
            explore(board, word, y, x, set())
    return found
