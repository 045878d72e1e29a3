used = [[False] * 5 for _ in range(5)]


def find(board, word):
    """Is the word on the board?"""

    def go(i, j, k):
        if not (0 <= i < 5 and 0 <= j < 5):
            return False
        if used[i][j] or board[i][j] != word[k]:
            return False
        if k == len(word) - 1:
            return True
        used[i][j] = True
        ok = go(i + 1, j, k + 1) or go(i, j - 1, k + 1) or go(i - 1, j, k + 1) or go(i, j + 1, k + 1)
        if not ok:
            used[i][j] = False
        return ok

    for j in range(5):
        for i in range(5):
            if go(i, j, 0):
                return True
    return False
