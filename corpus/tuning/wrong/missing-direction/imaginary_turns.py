def find(board, word):
    at = {x + y * 1j: ch for y, row in enumerate(board) for x, ch in enumerate(row)}
    snakes = [(z,) for z in at if at[z] == word[0]]
    for ch in word[1:]:
        longer = []
        for s in snakes:
            for turn in range(3):
                z = s[-1] + 1j ** turn
                if at.get(z) == ch and z not in s:
                    longer.append(s + (z,))
        snakes = longer
    return bool(snakes)
