SIZE = 5


def find(board, word):
    if len(word) >= SIZE * SIZE:
        return False
    free = {(r, c) for r in range(SIZE) for c in range(SIZE)}

    def go(r, c, k, free):
        if (r, c) not in free or board[r][c] != word[k]:
            return False
        return k == len(word) - 1 or any(
            go(a, b, k + 1, free - {(r, c)})
            for a, b in [(r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)])

    return any(go(r, c, 0, free) for r, c in sorted(free))
