def find(board, word):
    pad = [["."] * 7] + [["."] + row + ["."] for row in board] + [["."] * 7]

    def hunt(r, c, k):
        letter, pad[r][c] = pad[r][c], "."
        ok = False
        if letter == word[k]:
            ok = (k == len(word) - 1 or hunt(r, c + 1, k + 1) or hunt(r - 1, c, k + 1)
                  or hunt(r, c - 1, k + 1) or hunt(r + 1, c, k + 1))
        pad[r][c] = letter
        return ok

    for r in range(5, 0, -1):
        for c in range(1, 6):
            if hunt(r, c, 0):
                return True
    return False
