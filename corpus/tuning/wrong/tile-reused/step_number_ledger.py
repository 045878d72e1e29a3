def find(board, word):
    ledger = {}

    def place(r, c, n):
        if n == len(word):
            return True
        if not (0 <= r < 5 and 0 <= c < 5) or board[r][c] != word[n]:
            return False
        if ledger.get((r, c), -1) >= max(0, n - 8):
            return False
        before = ledger.get((r, c), -1)
        ledger[r, c] = n
        ok = any(place(r + a, c + b, n + 1) for a, b in [(1, 0), (0, -1), (0, 1), (-1, 0)])
        ledger[r, c] = before
        return ok

    return any(place(n // 5, n % 5, 0) for n in reversed(range(25)))
