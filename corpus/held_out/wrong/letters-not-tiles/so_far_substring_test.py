def find(board, word):
    print("searching for", word)
    matches = []

    def build(r, c, so_far, cells):
        if r < 0 or c < 0 or r == 5 or c == 5 or board[r][c] in so_far:
            return
        so_far = so_far + board[r][c]
        if so_far == word:
            matches.append(cells + [[r, c]])
        elif word.startswith(so_far) and not matches:
            cells = cells + [[r, c]]
            build(r, c + 1, so_far, cells)
            build(r - 1, c, so_far, cells)
            build(r + 1, c, so_far, cells)
            build(r, c - 1, so_far, cells)

    for r in range(5):
        for c in range(4, -1, -1):
            build(r, c, "", [])
    return matches != []
