def find(board, word):
    spots = {}
    for r, row in enumerate(board):
        for c, ch in enumerate(row):
            spots.setdefault(ch, set()).add((r, c))
    here = spots.get(word[0], set())
    for ch in word[1:]:
        around = {(r + a, c + b) for r, c in here for a, b in ((0, 1), (1, 0), (0, -1), (-1, 0))}
        here = around & spots.get(ch, set())
    return here != set()
