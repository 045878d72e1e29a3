def find(board, word):
    busy = set()

    def attempt(y, x, k):
        if (y, x) in busy:
            return False
        if k == len(word) - 1:
            return True
        busy.add((y, x))
        for ny, nx in (y, x + 1), (y, x - 1), (y + 1, x), (y - 1, x):
            if 0 <= ny < 5 and 0 <= nx < 5 and board[ny][nx] == word[k + 1]:
                if attempt(ny, nx, k + 1):
                    return True
                busy.discard((ny, nx))
        busy.discard((y, x))
        return False

    return any(board[y][x] == word[0] and attempt(y, x, 0) for y in range(5) for x in range(5))
