def paths(board, word):
    if len(word) == 1:
        for y, row in enumerate(board):
            for x, letter in enumerate(row):
                if letter == word:
                    yield [(y, x)]
        return
    for path in paths(board, word[:-1]):
        y, x = path[-1]
        for ny, nx in (y + 1, x), (y, x - 1), (y, x + 1), (y - 1, x):
            if 0 <= ny <= 4 and 0 <= nx <= 4 and (ny, nx) not in path:
                if board[ny][nx] == word[-1]:
                    yield path + [(ny, nx)]


def find(board, word):
    return next(paths(board, word), None) is not None
