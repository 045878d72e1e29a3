def trace(board, word, row, col, history):
    if row < 0 or col < 0 or row >= len(board) or col >= len(board):
        return False
    if (row, col) in history or board[row][col] != word[0]:
        return False
    if len(word) == 1:
        return True
    history = history + [[row, col]]
    for d in [[0, 1], [1, 0], [0, -1], [-1, 0]]:
        if trace(board, word[1:], row + d[0], col + d[1], history):
            return True
    return False

def find(board, word):
    for col in range(5):
        for row in range(5):
            if trace(board, word, row, col, []):
                return True
    return False
