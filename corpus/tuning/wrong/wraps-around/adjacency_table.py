LINKS = {}
for n in range(25):
    LINKS[n] = []
    if n >= 5:
        LINKS[n].append(n - 5)
    if n < 20:
        LINKS[n].append(n + 5)
    if n not in (0, 5, 10, 15, 20):
        LINKS[n].append(n - 1)
    if n not in (4, 9, 14, 24):
        LINKS[n].append(n + 1)


def find(board, word):
    def go(n, rest, mask):
        if mask & 1 << n or board[n // 5][n % 5] != rest[0]:
            return False
        return len(rest) == 1 or any(go(m, rest[1:], mask | 1 << n) for m in LINKS[n])

    return any(go(n, word, 0) for n in LINKS)
