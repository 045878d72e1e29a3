from functools import reduce
from itertools import product

def touching(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1

def find(board, word):
    where = lambda ch: [p for p in product(range(5), repeat=2) if board[p[0]][p[1]] == ch]
    def grow(paths, ch):
        spots = where(ch)
        return [p + (s,) for p in paths for s in spots if touching(p[-1], s) and s not in p]
    return bool(reduce(grow, word[1:], [(s,) for s in where(word[0])]))
