def test(board, word, x, y, seen):
    print("test", x, y, word)
    if x < 0 or y < 0 or x > 4 or y > 4 or (x, y) in seen or board[y][x] != word[0]:
        return False
    if len(word) == 1:
        return True
    seen = seen | {(x, y)}
    if test(board, word[1:], x, y - 1, seen):
        return True
    if test(board, word[1:], x, y + 1, seen):
        return True
    if test(board, word[1:], x - 1, y, seen):
        return True
    if test(board, word[1:], x, y, seen):
        return True
    return False

def find(board, word):
    return any(test(board, word, x, y, set()) for x in range(5) for y in range(5))
