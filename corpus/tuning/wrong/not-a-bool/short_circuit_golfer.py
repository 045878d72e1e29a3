def find(board, word):
    g = {(r, c): ch for r, row in enumerate(board) for c, ch in enumerate(row)}
    starts = [p for p in g if g[p] == word[0]]

    def f(r, c, w, u):
        return not w or any(f(*p, w[1:], u | {p})
                            for p in [(r, c - 1), (r, c + 1), (r + 1, c), (r - 1, c)]
                            if p not in u and g.get(p) == w[0])

    return starts and any(f(*p, word[1:], {p}) for p in starts)
