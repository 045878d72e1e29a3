def find(board, word):
    paper = [row[:] for row in board]

    def go(r, c, k):
        if k == len(word):
            return True
        if r < 0 or c < 0 or r > 4 or c > 4 or paper[r][c] != word[k] or paper[r][c] == "X":
            return False
        paper[r][c] = "X"
        ok = go(r, c + 1, k + 1) or go(r - 1, c, k + 1) or go(r, c - 1, k + 1) or go(r + 1, c, k + 1)
        paper[r][c] = word[k]
        return ok

    return any(go(r, c, 0) for r in range(5) for c in range(5))
