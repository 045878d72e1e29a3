MOVES = {"down": (1, 0), "right": (0, 1), "up": (-1, 0), "left": (0, -1)}


def walk(tiles, pos, word, visited):
    if pos in visited or tiles.get(pos) != word[0]:
        return False
    if len(word) == 1:
        return True
    visited.add(pos)
    for dy, dx in MOVES.values():
        if walk(tiles, (pos[0] + dy, pos[1] + dx), word[1:], visited):
            return True
    visited.remove(pos)
    return False


def find(board, word):
    tiles = {}
    for y, row in enumerate(board):
        for x, letter in enumerate(row):
            tiles[(y, x)] = letter
    starts = [pos for pos in tiles if tiles[pos] == word[0]]
    return any(walk(tiles, pos, word, set()) for pos in reversed(starts))
