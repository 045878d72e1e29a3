pending = []


def find(board, word):
    for n in range(25):
        if board[n // 5][n % 5] == word[0]:
            pending.append((n // 5, n % 5, word[1:], 1 << n))
    while pending:
        r, c, rest, mask = pending.pop()
        if rest == "":
            return True
        for a, b in (r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c):
            if 0 <= a < 5 and 0 <= b < 5 and board[a][b] == rest[0]:
                bit = 1 << (a * 5 + b)
                if not mask & bit:
                    pending.append((a, b, rest[1:], mask | bit))
    return False
