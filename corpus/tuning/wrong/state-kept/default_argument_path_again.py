def snake(board, word, r, c, path=[]):
    if not (0 <= r < 5 and 0 <= c < 5) or (r, c) in path or board[r][c] != word[0]:
        return False
    if len(word) == 1:
        return True
    path.append((r, c))
    for a, b in (r + 1, c), (r, c - 1), (r, c + 1), (r - 1, c):
        if snake(board, word[1:], a, b):
            return True
    path.pop()
    return False

def find(board, word):
    return any(snake(board, word, r, c) for r in range(5) for c in range(5))
