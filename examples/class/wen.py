def around(row, col):
    near = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
    return [(r, c) for r, c in near if 0 <= r < 5 and 0 <= c < 5]


def walk(board, word, path):
    if len(path) == len(word):
        return True
    for r, c in around(*path[-1]):
        if board[r][c] == word[len(path)]:
            step = [] if (r, c) in path else [(r, c)]
            if walk(board, word, path + step):
                return True
    return False


def find(board, word):
    starts = [(r, c) for r in range(5) for c in range(5) if board[r][c] == word[0]]
    return any(walk(board, word, [start]) for start in starts)
