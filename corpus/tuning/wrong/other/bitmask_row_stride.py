def find(board, word):
    def go(y, x, k, mask):
        if not (0 <= y < 5 and 0 <= x < 5):
            return False
        bit = 1 << (y * 4 + x)
        if mask & bit or board[y][x] != word[k]:
            return False
        if k == len(word) - 1:
            return True
        return any(go(y + dy, x + dx, k + 1, mask | bit)
                   for dy, dx in ((1, 0), (0, -1), (-1, 0), (0, 1)))

    return any(go(y, x, 0, 0) for y in range(5) for x in range(5))
