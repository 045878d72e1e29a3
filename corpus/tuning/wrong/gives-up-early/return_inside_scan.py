def make_board(board_string):
    """Make a board from a string."""
    letters = board_string.split()
    return [letters[0:5], letters[5:10], letters[10:15], letters[15:20], letters[20:25]]

def rest(board, word, r, c, seen):
    if word == "":
        return True
    if r < 0 or r > 4 or c < 0 or c > 4 or (r, c) in seen or board[r][c] != word[0]:
        return False
    return any(rest(board, word[1:], a, b, seen + [(r, c)]) for a, b in [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)])

def find(board, word):
    for r in range(5):
        for c in range(5):
            if board[r][c] == word[0]:
                return rest(board, word, r, c, [])
    return False

board = make_board("N C A N E O U I O P Z Q Z O N F A D P L E D E A Z")
for w in ["NOPE", "FADED", "QUINE"]:
    print(w, find(board, w))
