def find(board, word):
    for line in board:
        line.append(".")
    board.append(["."] * len(board[0]))
    for row in range(len(board)):
        for col in range(len(board[row])):
            if check(board, word, row, col):
                return True
    return False


def check(board, word, row, col):
    if word == "":
        return True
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
