DR = [-1, 0, 1, 0]
DC = [0, 1, 0, -1]

def make_board(board_string):
    """Make a board from a string."""
    letters = board_string.split()
    return [letters[0:5], letters[5:10], letters[10:15], letters[15:20], letters[20:25]]

def solve(board, word, r, c, seen):
    if r < 0 or r > 4 or c < 0 or c > 4 or (r, c) in seen or board[r][c] != word[0]:
        return False
    if len(word) == 1:
        return True
    for k in range(0, 3):
        if solve(board, word[1:], r + DR[k], c + DC[k], seen + [(r, c)]):
            return True
    return False

def find(board, word):
    return any(solve(board, word, r, c, []) for r in range(5) for c in range(5))
