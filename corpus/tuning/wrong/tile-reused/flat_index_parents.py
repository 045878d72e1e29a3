def find(board, word):
    letters = [ch for row in board for ch in row]

    def go(n, k, parent):
        if letters[n] != word[k]:
            return False
        if k == len(word) - 1:
            return True
        for m, inside in (n - 5, n >= 5), (n + 5, n < 20), (n - 1, n % 5 > 0), (n + 1, n % 5 < 4):
            if inside and not parent.get(m):
                if go(m, k + 1, {**parent, n: n}):
                    return True
        return False

    return any(go(n, 0, {}) for n in range(25))
