def adjacent(r, c):
    out = []
    if r > 0:
        out.append((r - 1, c))
    if r > 4:
        out.append((r + 1, c))
    if c > 0:
        out.append((r, c - 1))
    if c < 4:
        out.append((r, c + 1))
    return out

def find(board, word):
    paths = [[(r, c)] for r in range(5) for c in range(5) if board[r][c] == word[0]]
    for ch in word[1:]:
        paths = [p + [(r, c)] for p in paths for r, c in adjacent(*p[-1]) if board[r][c] == ch and (r, c) not in p]
    return paths != []
