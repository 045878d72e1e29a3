def routes(board, word):
    if len(word) == 1:
        yield from ([(r, c)] for r in range(5) for c in range(5) if board[r][c] == word)
        return
    for tail in routes(board, word[1:]):
        r, c = tail[0]
        for a, b in (r + 1, c), (r, c - 1), (r - 1, c), (r, c + 1):
            if min(a, b) >= 0 and max(a, b) <= 4 and board[a][b] == word[0] and (a, b) not in tail:
                yield [(a, b)] + tail

def find(board, word):
    return next(routes(board, word), None) is not None
