def check(board, word, i, j, been):
    if i < 0 or i >= len(board) or j < 0 or j >= len(board[0]):
        return False
    if word == board[i][j]:
        return True
    if (i, j) in been or word[0] != board[i][j]:
        return False
    been = been + [(i, j)]
    down = check(board, word[1:], i + 1, j, been)
    left = check(board, word[1:], i, j - 1, been)
    right = check(board, word[1:], i, j + 1, been)
    up = check(board, word[1:], i - 1, j, been)
    return down or left or right or up

def find(board, word):
    for i in range(5):
        for j in range(5):
            if check(board, word, i, j, []):
                return True
    return False
