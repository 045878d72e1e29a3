def moves(p):
    out = []
    if p % 5 != 4:
        out.append(p + 1)
    if p % 5 != 0:
        out.append(p - 1)
    if p < 20:
        out.append(p + 5)
    if p >= 5:
        out.append(p - 5)
    return out


def find(board, word):
    s = "".join("".join(row) for row in board)

    def go(p, k, mask):
        if mask & (1 << p):
            return False
        if s[p] != word[k]:
            return False
        if k + 1 == len(word):
            return True
        return any(go(q, k + 1, mask | (1 << p)) for q in moves(p))

    return any(go(p, 0, 0) for p in range(1, 25))
