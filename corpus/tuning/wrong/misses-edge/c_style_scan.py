def test(board, word, i, j, k, marks):
    if i < 0 or j < 0 or i == 5 or j == 5:
        return False
    if marks.count(10 * i + j) > 0 or board[i][j] != word[k]:
        return False
    if k == len(word) - 1:
        return True
    m = marks + [10 * i + j]
    return (test(board, word, i + 1, j, k + 1, m) or test(board, word, i - 1, j, k + 1, m)
            or test(board, word, i, j - 1, k + 1, m) or test(board, word, i, j + 1, k + 1, m))

def find(board, word):
    i = 0
    while i < len(board):
        j = 0
        while j < len(board[i]) - 1:
            if test(board, word, i, j, 0, []):
                return True
            j += 1
        i += 1
    return False
