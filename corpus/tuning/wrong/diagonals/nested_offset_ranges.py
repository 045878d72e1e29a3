def find(board, word):
    def rec(r, c, i, used):
        if board[r][c] != word[i]:
            return False
        if i == len(word) - 1:
            return True
        for a in range(max(r - 1, 0), min(r + 2, 5)):
            for b in range(max(c - 1, 0), min(c + 2, 5)):
                if (a, b) not in used and rec(a, b, i + 1, used | {(a, b)}):
                    return True
        return False

    return any(rec(r, c, 0, {(r, c)}) for r in range(5) for c in range(5))
