def find(board, word):
    best = {((r, c), (r, c)): [(r, c)] for r in range(5) for c in range(5) if board[r][c] == word[0]}
    for ch in word[1:]:
        fresh = {}
        for (start, (r, c)), path in best.items():
            for p in (r - 1, c), (r, c - 1), (r + 1, c), (r, c + 1):
                if 0 <= p[0] < 5 and 0 <= p[1] < 5 and board[p[0]][p[1]] == ch and p not in path:
                    fresh[start, p] = path + [p]
        best = fresh
    return len(best) != 0
