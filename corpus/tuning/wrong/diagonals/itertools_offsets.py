from itertools import product


def reach(board, word, path):
    y, x = path[-1]
    if board[y][x] != word[len(path) - 1]:
        return False
    if len(path) == len(word):
        return True
    for dy, dx in product((-1, 0, 1), repeat=2):
        p = (y + dy, x + dx)
        if 0 <= p[0] < 5 and 0 <= p[1] < 5 and p not in path and reach(board, word, path + [p]):
            return True
    return False


def find(board, word):
    return any(reach(board, word, [p]) for p in product(range(5), repeat=2))
