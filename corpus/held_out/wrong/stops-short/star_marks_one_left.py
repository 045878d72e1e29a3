def find(board, word):
    for row in range(len(board)):
        for col in range(len(board[row])):
            if check(board, word, row, col):
                return True
    return False


def check(board, word, row, col):
    if len(word) == 1:
        return True
    if row < 0 or col < 0 or row >= 5 or col >= 5:
        return False
    if board[row][col] != word[0]:
        return False
    letter = board[row][col]
    board[row][col] = "*"
    found = (check(board, word[1:], row, col - 1)
             or check(board, word[1:], row, col + 1)
             or check(board, word[1:], row - 1, col)
             or check(board, word[1:], row + 1, col))
    board[row][col] = letter
    return found
