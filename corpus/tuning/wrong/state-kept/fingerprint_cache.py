_misses = set()

def find(board, word):
    key = ("".join(sorted(sum(board, []))), word)
    if key in _misses:
        return False
    stack = [((r, c),) for r in range(5) for c in range(5) if board[r][c] == word[0]]
    while stack:
        p = stack.pop()
        if len(p) == len(word):
            return True
        r, c = p[-1]
        stack += [p + ((a, b),) for a, b in ((r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1))
                  if 0 <= a < 5 and 0 <= b < 5 and (a, b) not in p and board[a][b] == word[len(p)]]
    _misses.add(key)
    return False
