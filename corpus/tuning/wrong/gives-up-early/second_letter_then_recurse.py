def options(board, path, letter):
    y, x = path[-1]
    return [(a, b) for a, b in ((y, x - 1), (y - 1, x), (y, x + 1), (y + 1, x))
            if 0 <= a < 5 and 0 <= b < 5 and (a, b) not in path and board[a][b] == letter]


def complete(board, path, rest):
    return not rest or any(complete(board, path + [p], rest[1:])
                           for p in options(board, path, rest[0]))


def find(board, word):
    for start in [(y, x) for y in range(5) for x in range(5) if board[y][x] == word[0]]:
        if len(word) == 1:
            return True
        second = options(board, [start], word[1])
        if second and complete(board, [start, second[0]], word[2:]):
            return True
    return False
