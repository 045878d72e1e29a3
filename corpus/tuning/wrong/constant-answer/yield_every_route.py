def ways(board, r, c, word, path):
    if r in range(5) and c in range(5) and (r, c) not in path and board[r][c] == word[0]:
        if len(word) == 1:
            yield path + [(r, c)]
        else:
            for a, b in (0, 1), (1, 0), (-1, 0), (0, -1):
                yield from ways(board, r + a, c + b, word[1:], path + [(r, c)])

def find(board, word):
    return any(ways(board, r, c, word, []) for r in range(5) for c in range(5))
