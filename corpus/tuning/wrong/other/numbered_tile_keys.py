def make_board(board_string):
    """Make a board from a string."""
    letters = board_string.split()
    return [letters[0:5], letters[5:10], letters[10:15], letters[15:20], letters[20:25]]

def roam(board, word, r, c, keys):
    if word == "":
        return True
    if not (0 <= r < 5 and 0 <= c < 5) or board[r][c] != word[0]:
        return False
    key = r * 4 + c
    if key in keys:
        return False
    return any(roam(board, word[1:], a, b, keys + [key]) for a, b in [(r, c - 1), (r + 1, c), (r, c + 1), (r - 1, c)])

def find(board, word):
    return any(roam(board, word, r, c, []) for r in range(5) for c in range(5))
