def find(board, word):
    g = [[" "] * 7] + [[" ", *row, " "] for row in board] + [[" "] * 7]

    def f(y, x, k):
        if k == len(word):
            return True
        if g[y][x] != word[k]:
            return False
        g[y][x] = " "
        ok = f(y + 1, x, k + 1) or f(y, x + 1, k + 1) or f(y, x - 1, k + 1)
        g[y][x] = word[k]
        return ok

    return any(f(y, x, 0) for y in range(1, 6) for x in range(1, 6))
