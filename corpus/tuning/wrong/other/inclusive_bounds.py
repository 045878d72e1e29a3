def find(board, word):
    def step(r, c, k, used):
        if r < 0 or c < 0 or r > len(board) or c >= len(board[0]):
            return False
        if (r, c) in used or board[r][c] != word[k]:
            return False
        if k == len(word) - 1:
            return True
        return any(step(r + a, c + b, k + 1, used | {(r, c)}) for a, b in [(0, 1), (0, -1), (-1, 0), (1, 0)])

    return any(step(r, c, 0, set()) for r in range(5) for c in range(5))
