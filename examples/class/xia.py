def look(board, word, row, col, used):
    if not (0 <= row < 5 and 0 <= col < 5):
        return False
    if board[row][col] != word[0] or (row, col) in used:
        return False
    if len(word) == 1:
        return True
    used |= {(row, col)}
    for dr, dc in [(-1, 0), (1, 0), (0, -1), (0, 1)]:
        if look(board, word[1:], row + dr, col + dc, used):
            return True
    return False


def find(board, word):
    for row in range(5):
        for col in range(5):
            if look(board, word, row, col, set()):
                return True
    return False
