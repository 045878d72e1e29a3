def dig(g, r, c, w):
    if g[r][c] != w[0]:
        return False
    if len(w) == 1:
        return True
    g[r][c] = "*"
    hit = ((r < 4 and dig(g, r + 1, c, w[1:])) or (c < 4 and dig(g, r, c + 1, w[1:]))
           or (c > 0 and dig(g, r, c - 1, w[1:])) or (r >= 0 and dig(g, r - 1, c, w[1:])))
    g[r][c] = w[0]
    return hit

def find(board, word):
    g = [list(row) for row in board]
    for r in range(5):
        for c in range(5):
            if dig(g, r, c, word):
                return True
    return False
