def extend(board, r, c, rest):
    if rest == "":
        return True
    for a, b in (r, c + 1), (r, c - 1), (r - 1, c), (r + 1, c):
        if 0 <= a < 5 and 0 <= b < 5 and board[a][b] == rest[0]:
            board[a][b] = board[a][b].swapcase()
            done = extend(board, a, b, rest[1:])
            board[a][b] = board[a][b].swapcase()
            if done:
                return True
    return False

def find(board, word):
    for r in range(5):
        for c in range(5):
            if board[r][c] == word[0]:
                board[r][c] = board[r][c].swapcase()
                if extend(board, r, c, word[1:]):
                    return True
                board[r][c] = board[r][c].swapcase()
    return False
