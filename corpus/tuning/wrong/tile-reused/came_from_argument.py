def move(board, word, here, came_from):
    row, col = here
    if row not in range(5) or col not in range(5) or board[row][col] != word[0]:
        return False
    if len(word) == 1:
        return True
    for there in [(row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1)]:
        if there != came_from and move(board, word[1:], there, here):
            return True
    return False


def find(board, word):
    return any(move(board, word, (r, c), None) for r in range(5) for c in range(5))
