def find(board, word):
    cells = [(r, c) for c in range(5) for r in range(5)]
    alive = [[p] for p in cells if board[p[0]][p[1]] == word[0]]
    for letter in word[1:]:
        nxt = []
        for path in alive:
            r, c = path[-1]
            for p in (r + 1, c), (r, c + 1), (r, c - 1), (r - 1, c):
                if p in cells and p not in path and board[p[0]][p[1]] == letter:
                    nxt.append(path + [p])
        alive = nxt
    return alive
