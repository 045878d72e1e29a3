def find(board, word):
    found = False

    def roam(r, c, k, used):
        if k == len(word):
            found = True
            return
        if 0 <= r < 5 and 0 <= c < 5 and (r, c) not in used and board[r][c] == word[k]:
            for a, b in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
                roam(a, b, k + 1, used + [(r, c)])

    for r in range(5):
        for c in range(5):
            roam(r, c, 0, [])
    return found
