def find(board, word):
    found = False

    def visit(r, c, k, used):
        if not (0 <= r < 5 and 0 <= c < 5) or (r, c) in used or board[r][c] != word[k]:
            return
        if k == len(word) - 1:
            found = True
            return
        for dr, dc in (0, 1), (1, 0), (0, -1), (-1, 0):
            visit(r + dr, c + dc, k + 1, used | {(r, c)})

    for r in range(5):
        for c in range(5):
            visit(r, c, 0, set())
    return found
