def make_board(board_string):
    """Make a board from a string."""
    letters = board_string.split()
    return [letters[0:5], letters[5:10], letters[10:15], letters[15:20], letters[20:25]]

def touching(a, b):
    return abs(a[0] - b[0]) <= 1 and abs(a[1] - b[1]) <= 1

def find(board, word):
    chains = [[]]
    for letter in word:
        spots = [(r, c) for r in range(5) for c in range(5) if board[r][c] == letter]
        chains = [ch + [s] for ch in chains for s in spots if s not in ch and (not ch or touching(ch[-1], s))]
    if chains:
        return True
    return False
