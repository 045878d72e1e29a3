from grid import neighbours


def follow(board, word, path):
    row, col = path[-1]
    if board[row][col] != word[len(path) - 1]:
        return False
    if len(path) == len(word):
        return True
    return any(follow(board, word, path + [n]) for n in neighbours(row, col) if n not in path)


def find(board, word):
    return any(follow(board, word, [(r, c)]) for r in range(5) for c in range(5))
