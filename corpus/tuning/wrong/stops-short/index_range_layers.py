def find(board, word):
    paths = [[(r, c)] for r in range(5) for c in range(5) if board[r][c] == word[0]]
    for i in range(1, len(word) - 1):
        keep = []
        for p in paths:
            r, c = p[-1]
            for a, b in [(r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)]:
                if 0 <= a < 5 and 0 <= b < 5 and (a, b) not in p and board[a][b] == word[i]:
                    keep.append(p + [(a, b)])
        paths = keep
    return len(paths) > 0
