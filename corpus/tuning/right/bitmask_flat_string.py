def find(board, word):
    flat = "".join("".join(row) for row in board)

    def go(i, k, mask):
        if mask >> i & 1 or flat[i] != word[k]:
            return False
        if k + 1 == len(word):
            return True
        mask |= 1 << i
        return (i % 5 > 0 and go(i - 1, k + 1, mask)
                or i % 5 < 4 and go(i + 1, k + 1, mask)
                or i >= 5 and go(i - 5, k + 1, mask)
                or i < 20 and go(i + 5, k + 1, mask))

    return any(go(i, 0, 0) for i in range(24, -1, -1))
