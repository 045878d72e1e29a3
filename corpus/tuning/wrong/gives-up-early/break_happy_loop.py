def find(board, word):
    def onward(r, c, k, mine):
        if k == len(word):
            return True
        for a, b in (r, c - 1), (r - 1, c), (r + 1, c), (r, c + 1):
            if a < 0 or b < 0 or a > 4 or b > 4:
                continue
            if board[a][b] == word[k]:
                if (a, b) in mine:
                    break
                if onward(a, b, k + 1, mine + [(a, b)]):
                    return True
        return False

    hits = [onward(r, c, 1, [(r, c)]) for r in range(5) for c in range(5) if board[r][c] == word[0]]
    return any(hits)
