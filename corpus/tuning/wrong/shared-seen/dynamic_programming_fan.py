def find(board, word):
    hopeless = set()

    def solve(r, c, k, path):
        if not (0 <= r < 5 and 0 <= c < 5) or board[r][c] != word[k]:
            return False
        if (r, c) in path or (r, c, k) in hopeless:
            return False
        if k == len(word) - 1:
            return True
        for dr, dc in (0, -1), (-1, 0), (0, 1), (1, 0):
            if solve(r + dr, c + dc, k + 1, path + ((r, c),)):
                return True
        hopeless.add((r, c, k))
        return False

    return any(solve(r, c, 0, ()) for r in range(5) for c in range(5))
