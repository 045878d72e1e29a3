def search(board, word, r, c, path):
    if r < 0 or r >= len(board) - 1 or c < 0 or c > 4:
        return False
    if (r, c) in path:
        return False
    if board[r][c] != word[0]:
        return False
    if len(word) == 1:
        return True
    path.append((r, c))
    for dr, dc in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
        if search(board, word[1:], r + dr, c + dc, path):
            return True
    path.pop()
    return False


def find(board, word):
    for r in range(5):
        for c in range(5):
            if search(board, word, r, c, []):
                return True
    return False
