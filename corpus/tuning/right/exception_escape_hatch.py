class GotIt(Exception):
    pass

def explore(free, spot, letters):
    if free.get(spot) != letters[0]:
        return
    if len(letters) == 1:
        raise GotIt
    letter = free.pop(spot)
    y, x = spot
    for other in (y, x - 1), (y, x + 1), (y - 1, x), (y + 1, x):
        explore(free, other, letters[1:])
    free[spot] = letter

def find(board, word):
    free = {(y, x): board[y][x] for y in range(5) for x in range(5)}
    try:
        for spot in list(free):
            explore(free, spot, word)
    except GotIt:
        return True
    return False
