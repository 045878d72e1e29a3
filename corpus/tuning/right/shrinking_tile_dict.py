def make_board(text):
    letters = text.split()
    return [letters[i:i + 5] for i in range(0, 25, 5)]

def spell(tiles, spot, word):
    if tiles.get(spot) != word[0]:
        return False
    if len(word) == 1:
        return True
    left = dict(tiles)
    del left[spot]
    r, c = spot
    return any(spell(left, s, word[1:]) for s in [(r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1)])

def find(board, word):
    tiles = {(r, c): board[r][c] for r in range(5) for c in range(5)}
    return any(spell(tiles, s, word) for s in tiles)
