def find(board, word):
    def step(pad, r, c, i):
        if r < 0 or r > 4 or c < 0 or c > 4 or pad[r][c] or board[r][c] != word[i]:
            return False
        if i == len(word) - 1:
            return True
        mine = pad.copy()
        mine[r][c] = 1
        return (step(mine, r, c + 1, i + 1) or step(mine, r - 1, c, i + 1)
                or step(mine, r + 1, c, i + 1) or step(mine, r, c - 1, i + 1))

    for r in reversed(range(5)):
        for c in range(5):
            if step([[0] * 5 for _ in range(5)], r, c, 0):
                return True
    return False
