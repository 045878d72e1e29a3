def move(board, word, here, came_from):
    r, c = here
    if board[r][c] != word[0]:
        return False
    if len(word) == 1:
        return True
    for nxt in [(r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1)]:
        if nxt != came_from and 0 <= nxt[0] < 5 and 0 <= nxt[1] < 5:
            if move(board, word[1:], nxt, here):
                return True
    return False

def find(board, word):
    return any(move(board, word, (r, c), None) for r in range(5) for c in range(5))
