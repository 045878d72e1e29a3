def rest_fits(board, word, path):
    if len(path) == len(word):
        return True
    r, c = path[-1]
    for a, b in (r, c + 1), (r, c - 1), (r + 1, c), (r - 1, c):
        if a in range(5) and b in range(5) and (a, b) not in path:
            if board[a][b] == word[len(path)] and rest_fits(board, word, path + [(a, b)]):
                return True
    return False


def find(board, word):
    for r, row in enumerate(board):
        if word[0] in row and rest_fits(board, word, [(r, row.index(word[0]))]):
            return True
    return False
