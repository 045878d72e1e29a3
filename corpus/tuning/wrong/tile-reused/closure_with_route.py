def find(board, word):
    route = []

    def attempt(r, c, i):
        if not (0 <= r < 5 and 0 <= c < 5) or (r, c) in route or board[r][c] != word[i]:
            return False
        if i == len(word) - 1:
            return True
        route.append((r, c))
        for dr, dc in ((-1, 0), (1, 0), (0, -1), (0, 1)):
            if attempt(r + dr, c + dc, i + 1):
                return True
        route.clear()
        return False

    for r in range(5):
        for c in range(5):
            if attempt(r, c, 0):
                return True
    return False
