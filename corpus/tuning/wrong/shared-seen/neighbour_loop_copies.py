def make_board(board_string):
    """Make a board from a string."""
    letters = board_string.split()
    return [letters[0:5], letters[5:10], letters[10:15], letters[15:20], letters[20:25]]

def neighbours(r, c):
    return [(a, b) for a, b in [(r - 1, c), (r, c - 1), (r + 1, c), (r, c + 1)] if 0 <= a < 5 and 0 <= b < 5]

def rest_fits(board, word, spot, seen):
    if not word:
        return True
    for n in neighbours(*spot):
        if n not in seen and board[n[0]][n[1]] == word[0]:
            seen.add(n)
            if rest_fits(board, word[1:], n, seen.copy()):
                return True
    return False

def find(board, word):
    starts = [(r, c) for r in range(5) for c in range(5) if board[r][c] == word[0]]
    print("starts:", starts)
    return any(rest_fits(board, word[1:], s, {s}) for s in starts)
