def find(board, word):
    used = [[False] * 5 for _ in range(5)]

    def grow(r, c, k):
        if k == len(word):
            return True
        for a, b in (r - 1, c), (r, c - 1), (r + 1, c), (r, c + 1):
            if 0 <= a < 5 and 0 <= b < 5 and not used[a][b] and board[a][b] == word[k]:
                used[a][b] = True
                if grow(a, b, k + 1):
                    return True
                used[a][b] = False
        return False

    for r in range(5):
        for c in range(5):
            if board[r][c] == word[0]:
                used[r][c] = True
                if grow(r, c, 1):
                    return True
    return False
