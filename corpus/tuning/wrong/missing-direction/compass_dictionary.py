COMPASS = {"north": (-1, 0), "south": (1, 0), "east": (0, 1), "west": (0, 1)}


def travel(board, word, y, x, route):
    if not (0 <= y < 5 and 0 <= x < 5) or (y, x) in route or board[y][x] != word[0]:
        return False
    if len(word) == 1:
        return True
    for dy, dx in COMPASS.values():
        if travel(board, word[1:], y + dy, x + dx, route + [(y, x)]):
            return True
    return False


def find(board, word):
    return any(travel(board, word, y, x, []) for y in range(5) for x in range(5))
