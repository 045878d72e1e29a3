def find(board, word):
    def fits(r, c, k, used):
        return 0 <= r < 5 and 0 <= c < 5 and (r, c) not in used and board[r][c] == word[k]

    def go(r, c, k, used):
        if k == len(word):
            return True
        used = used | {(r, c)}
        if fits(r - 1, c, k, used) and go(r - 1, c, k + 1, used):
            return True
        if fits(r + 1, c, k, used) and go(r + 1, c, k + 1, used):
            return True
        if fits(r, c + 1, k, used):
            return go(r, c + 1, k + 1, used)
        if fits(r, c - 1, k, used):
            return go(r, c - 1, k + 1, used)
        return False

    return any(go(r, c, 1, set()) for r in range(5) for c in range(5) if board[r][c] == word[0])
