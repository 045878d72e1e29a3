def make_board(board_string):
    """Make a board from a string."""
    letters = board_string.split()
    return [letters[0:5], letters[5:10], letters[10:15], letters[15:20], letters[20:25]]

def walk(board, word, r, c, seen):
    if board[r][c] != word[0] or (r, c) in seen:
        return False
    if len(word) == 1:
        return True
    return any(walk(board, word[1:], a, b, seen | {(r, c)}) for a, b in [(r - 1, c), (r, c - 1), (r + 1, c), (r, c + 1)])

def find(board, word):
    for row in board:
        row.append(".")
    board.append(["."] * 6)
    return any(walk(board, word, r, c, set()) for r in range(5) for c in range(5))
