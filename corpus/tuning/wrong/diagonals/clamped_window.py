def close_to(r, c):
    rows = range(max(r - 1, 0), min(r + 2, 5))
    cols = range(max(c - 1, 0), min(c + 2, 5))
    corners = [(r - 1, c - 1), (r - 1, c + 1), (r + 1, c + 1), (r - 1, c + 1)]
    return [(a, b) for a in rows for b in cols if (a, b) not in corners]


def solve(board, word, options, used):
    if not word:
        return True
    return any(solve(board, word[1:], close_to(r, c), used + [(r, c)])
               for r, c in options if board[r][c] == word[0] and (r, c) not in used)


def find(board, word):
    return solve(board, word, [divmod(n, 5) for n in range(25)], [])
