def make_board(board_string):
    """Make a board from a string."""
    letters = board_string.split()
    return [letters[0:5], letters[5:10], letters[10:15], letters[15:20], letters[20:25]]

def helper(board, word, r, c, before):
    if board[r][c] != word[0]:
        return False
    if len(word) == 1:
        return True
    for dr in (-1, 0, 1):
        for dc in (-1, 0, 1):
            if dr != 0 and dc != 0:
                continue
            a, b = r + dr, c + dc
            if 0 <= a < 5 and 0 <= b < 5 and (a, b) not in before:
                if helper(board, word[1:], a, b, before + [(r, c)]):
                    return True
    return False

def find(board, word):
    return any([helper(board, word, r, c, []) for r in range(5) for c in range(5)])
