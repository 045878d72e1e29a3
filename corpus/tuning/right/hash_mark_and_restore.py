def make_board(board_string):
    """Make a board from a string."""
    letters = board_string.split()
    return [letters[0:5], letters[5:10], letters[10:15], letters[15:20], letters[20:25]]

def find(board, word):
    def dfs(i, j, k):
        if k == len(word):
            return True
        if i < 0 or j < 0 or i >= 5 or j >= 5 or board[i][j] != word[k]:
            return False
        temp = board[i][j]
        board[i][j] = "#"
        res = dfs(i + 1, j, k + 1) or dfs(i - 1, j, k + 1) or dfs(i, j + 1, k + 1) or dfs(i, j - 1, k + 1)
        board[i][j] = temp
        return res
    for i in range(5):
        for j in range(5):
            if dfs(i, j, 0):
                return True
    return False

if __name__ == "__main__":
    import doctest
    doctest.testmod()
