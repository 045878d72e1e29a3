def find(board, word):
    def go(y, x, i, seen):
        if not (0 <= y < 5 and 0 <= x < 5) or (y, x) in seen:
            return False
        if i == len(word) - 1:
            return True
        if board[y][x] != word[i]:
            return False
        return any(go(y + a, x + b, i + 1, seen | {(y, x)})
                   for a, b in [(0, 1), (1, 0), (0, -1), (-1, 0)])

    return any(go(y, x, 0, set()) for y in range(5) for x in range(5))
