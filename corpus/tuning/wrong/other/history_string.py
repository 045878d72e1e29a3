def find(board, word):
    def go(r, c, rest, history):
        if rest == "":
            return True
        if not (0 <= r < 5 and 0 <= c < 5) or board[r][c] != rest[0]:
            return False
        name = str(r) + str(c)
        if name in history:
            return False
        return any(go(a, b, rest[1:], history + name) for a, b in [(r - 1, c), (r + 1, c), (r, c + 1), (r, c - 1)])

    return any(go(r, c, word, "") for r in range(5) for c in range(5))
