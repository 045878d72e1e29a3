def carry_on(board, word, path):
    if len(path) == len(word):
        return True
    result = False
    r, c = path[-1]
    for a, b in (r, c - 1), (r - 1, c), (r, c + 1), (r + 1, c):
        if 0 <= a < 5 and 0 <= b < 5 and (a, b) not in path and board[a][b] == word[len(path)]:
            result = carry_on(board, word, path + [(a, b)])
    return result


def find(board, word):
    return any(carry_on(board, word, [(r, c)])
               for r in range(5) for c in range(5) if board[r][c] == word[0])
