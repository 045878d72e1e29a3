def find(board, word):
    used = [[] for row in board]

    def go(r, c, k):
        if not (0 <= r < 5 and 0 <= c < 5):
            return False
        if board[r][c] != word[k] or board[r][c] in used[r]:
            return False
        if k == len(word) - 1:
            return True
        used[r].append(board[r][c])
        ok = go(r, c - 1, k + 1) or go(r, c + 1, k + 1) or go(r - 1, c, k + 1) or go(r + 1, c, k + 1)
        used[r].pop()
        return ok

    return any(go(r, c, 0) for r in range(5) for c in range(5))
