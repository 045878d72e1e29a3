def make_board(board_string):
    """Make a board from a string."""
    letters = board_string.split()
    return [letters[0:5], letters[5:10], letters[10:15], letters[15:20], letters[20:25]]

def eat(board, word, r, c, seen):
    if word == "":
        return True
    if r < 0 or r > 4 or c < 0 or c > 4 or (r, c) in seen or board[r][c] != word[0]:
        return False
    left = word.lstrip(board[r][c])
    print("left to find:", left)
    return any(eat(board, left, a, b, seen + [(r, c)]) for a, b in [(r + 1, c), (r - 1, c), (r, c - 1), (r, c + 1)])

def find(board, word):
    return any(eat(board, word, r, c, []) for r in range(5) for c in range(5))
