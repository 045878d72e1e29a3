def candidates(board, path, ch):
    r, c = path[-1]
    return [(a, b) for a, b in [(r + 1, c), (r, c - 1), (r - 1, c), (r, c + 1)]
            if 0 <= a < 5 and 0 <= b < 5 and board[a][b] == ch and (a, b) not in path]

def finish(board, path, rest):
    if rest == "":
        return True
    opts = candidates(board, path, rest[0])
    if len(opts) == 0:
        return False
    if finish(board, path + [opts[0]], rest[1:]):
        return True
    return len(opts) > 1 and finish(board, path + [opts[1]], rest[1:])

def find(board, word):
    return any(finish(board, [(r, c)], word[1:]) for r in range(5) for c in range(5) if board[r][c] == word[0])
