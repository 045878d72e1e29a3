def find(board, word):
    tiles = [ch for row in board for ch in row]
    if len(word) >= len(tiles):
        return False
    if not set(word) <= set(tiles):
        return False

    def go(r, c, k, used):
        if not (0 <= r < 5 and 0 <= c < 5) or (r, c) in used or board[r][c] != word[k]:
            return False
        return k + 1 == len(word) or any(
            go(r + a, c + b, k + 1, used | {(r, c)}) for a, b in [(1, 0), (0, -1), (-1, 0), (0, 1)])

    return any(go(r, c, 0, set()) for r in range(5) for c in range(5))
