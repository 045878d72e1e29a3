def trace(tiles, spot, word):
    letter = tiles.pop(spot)
    if word == "":
        return True
    r, c = spot
    options = [p for p in [(r + 1, c), (r, c - 1), (r - 1, c), (r, c + 1)]
               if tiles.get(p) == word[0]]
    if not options:
        return False
    for p in options:
        if p in tiles and trace(tiles, p, word[1:]):
            return True
    tiles[spot] = letter
    return False


def find(board, word):
    tiles = {(r, c): board[r][c] for r in range(5) for c in range(5)}
    return any(trace(dict(tiles), p, word[1:]) for p in tiles if tiles[p] == word[0])
