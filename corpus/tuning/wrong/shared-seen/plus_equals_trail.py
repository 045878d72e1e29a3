def make_board(board_string):
    """Make a board from a string."""
    letters = board_string.split()
    return [letters[0:5], letters[5:10], letters[10:15], letters[15:20], letters[20:25]]

def follow(board, word, pos, trail):
    r, c = pos
    print("at", pos, "trail", trail)
    if pos in trail or board[r][c] != word[0]:
        return False
    trail += [pos]
    if len(word) == 1:
        return True
    for p in [(r + 1, c), (r, c - 1), (r - 1, c), (r, c + 1)]:
        if min(p) >= 0 and max(p) <= 4 and follow(board, word[1:], p, trail):
            return True
    return False

def find(board, word):
    return any(follow(board, word, (r, c), []) for c in range(5) for r in range(5))

board = make_board("N C A N E O U I O P Z Q Z O N F A D P L E D E A Z")
for w in ["NOPE", "FADED", "QUINE"]:
    print(w, find(board, w))
