def find(board, word):
    def go(r, c, k, used):
        if k == len(word):
            return True
        if board[r][c] != word[k]:
            return False
        used = used + [(r, c)]
        for a, b in (r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c):
            if 0 <= a < 5 and 0 <= b < 5 and (a, b) not in used and go(a, b, k + 1, used):
                return True
        return False

    return any(go(r, c, 0, []) for r in range(5) for c in range(5))
