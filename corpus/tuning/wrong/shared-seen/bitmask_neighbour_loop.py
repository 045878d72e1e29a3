def find(board, word):
    cells = [ch for row in board for ch in row]

    def go(options, k, mask):
        if k == len(word):
            return True
        for n in options:
            if cells[n] == word[k] and not mask & (1 << n):
                mask |= 1 << n
                if go(near(n), k + 1, mask):
                    return True
        return False

    return any(go([n], 0, 0) for n in range(25))


def near(n):
    r, c = divmod(n, 5)
    return [a * 5 + b for a, b in ((r, c + 1), (r - 1, c), (r + 1, c), (r, c - 1))
            if 0 <= a < 5 and 0 <= b < 5]
