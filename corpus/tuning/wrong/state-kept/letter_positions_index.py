positions = {}

def chain(word, path):
    if word == "":
        return True
    for r, c in positions.get(word[0], set()):
        if (r, c) not in path and (not path or abs(r - path[-1][0]) + abs(c - path[-1][1]) == 1):
            if chain(word[1:], path + [(r, c)]):
                return True
    return False

def find(board, word):
    for r in range(5):
        for c in range(5):
            positions.setdefault(board[r][c], set()).add((r, c))
    return chain(word, [])
