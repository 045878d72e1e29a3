def find(board, word):
    taken = set()

    def options(p, ch):
        r, c = p
        near = [(r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1)]
        return [(a, b) for a, b in near
                if 0 <= a < 5 and 0 <= b < 5 and board[a][b] == ch and (a, b) not in taken]

    def visit(p, rest):
        if not rest:
            return True
        taken.add(p)
        choices = options(p, rest[0])
        if not choices:
            return False
        for q in choices:
            if visit(q, rest[1:]):
                return True
        taken.discard(p)
        return False

    for n in range(25):
        taken.clear()
        if board[n // 5][n % 5] == word[0] and visit(divmod(n, 5), word[1:]):
            return True
    return False
