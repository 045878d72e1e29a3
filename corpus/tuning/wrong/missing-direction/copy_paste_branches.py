def look(board, word, row, col, seen):
    if len(word) == 0:
        return True
    if row < 0 or row > 4 or col < 0 or col > 4:
        return False
    if (row, col) in seen or board[row][col] != word[0]:
        return False
    seen = seen + [(row, col)]
    if look(board, word[1:], row - 1, col, seen):
        return True
    if look(board, word[1:], row + 1, col, seen):
        return True
    if look(board, word[1:], row, col + 1, seen):
        return True
    if look(board, word[1:], row, col + 1, seen):
        return True
    return False

def find(board, word):
    return any(look(board, word, n // 5, n % 5, []) for n in range(25))
