def find(board, word):
    tiles = {complex(c, r): ch for r, row in enumerate(board) for c, ch in enumerate(row)}

    def go(z, rest, left):
        if z not in left or tiles[z] != rest[0]:
            return False
        if len(rest) == 1:
            return True
        return any(go(z + 1j ** k, rest[1:], left - {z}) for k in range(4))

    return any(go(z, word, frozenset(tiles)) for z in tiles)
