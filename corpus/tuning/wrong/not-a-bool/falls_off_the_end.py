def spell(board, word, y, x, seen):
    if 0 <= y < 5 and 0 <= x < 5 and (y, x) not in seen and board[y][x] == word[0]:
        if len(word) == 1:
            return True
        for a, b in (y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1):
            if spell(board, word[1:], a, b, seen + [(y, x)]):
                return True


def find(board, word):
    for y in range(5):
        for x in range(5):
            if spell(board, word, y, x, []):
                return True
