def find(board, word):
    visited = [[False] * 5 for i in range(5)]

    def look(r, c, i):
        if i == len(word):
            return True
        if r < 0 or c < 0 or r > 4 or c > 4 or visited[r][c] or board[r][c] != word[i]:
            return False
        visited[r][c] = True
        return look(r - 1, c, i + 1) or look(r, c + 1, i + 1) or look(r + 1, c, i + 1) or look(r, c - 1, i + 1)

    for r in range(5):
        for c in range(5):
            if look(r, c, 0):
                return True
    return False
