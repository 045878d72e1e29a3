from itertools import product

OFFSETS = [(a, b) for a, b in product((1, 0, -1), repeat=2) if a != b]

def find(board, word):
    grid = {(r, c): board[r][c] for r, c in product(range(5), range(5))}
    def ok(p, w, used):
        if grid.get(p) != w[0] or p in used:
            return False
        return w[1:] == "" or any(ok((p[0] + a, p[1] + b), w[1:], [p] + used) for a, b in OFFSETS)
    return any(ok(p, word, []) for p in grid)
