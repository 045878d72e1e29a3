def make_board(board_string):
    """Make a board from a string."""
    letters = board_string.split()
    return [letters[0:5], letters[5:10], letters[10:15], letters[15:20], letters[20:25]]

def dfs(board, word, i, j):
    if len(word) == 0:
        return True
    if i < 0 or i > 4 or j < 0 or j > 4 or board[i][j] != word[0]:
        return False
    board[i][j] = "#"
    for a, b in [(i + 1, j), (i - 1, j), (i, j + 1), (i, j - 1)]:
        if dfs(board, word[1:], a, b):
            return True
    board[i][j] = word[0]
    return False

def find(board, word):
    return any(dfs(board, word, i, j) for i in range(5) for j in range(5))

if __name__ == "__main__":
    import doctest
    doctest.testmod()
