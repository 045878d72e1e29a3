import sys


class Found(Exception):
    pass


def explore(tiles, pos, word):
    if tiles.get(pos) != word[0]:
        return
    print("matched", word[0], "at", pos, file=sys.stderr)
    if len(word) == 1:
        raise Found
    del tiles[pos]
    x, y = pos
    for other in (x, y + 1), (x + 1, y), (x, y - 1), (x - 1, y):
        explore(tiles, other, word[1:])
    tiles[pos] = word[0]


def find(board, word):
    tiles = {(x, y): board[y][x] for x in range(5) for y in range(5)}
    try:
        for pos in list(tiles):
            explore(tiles, pos, word)
    except Found:
        return True
    return False
