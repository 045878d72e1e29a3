def find(board, word):
    for i in range(len(board)):
        board[i] = "".join(board[i])

    def seek(r, c, k, used):
        if r < 0 or c < 0 or r > 4 or c > 4 or (r, c) in used:
            return False
        if not board[r].startswith(word[k], c):
            return False
        return k == len(word) - 1 or any(
            seek(r + a, c + b, k + 1, used + [(r, c)]) for a, b in [(-1, 0), (0, -1), (1, 0), (0, 1)])

    return any(seek(r, c, 0, []) for c in range(5) for r in range(5))
