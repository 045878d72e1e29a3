def make_board(board_string):
    """Make a board from a string."""
    letters = board_string.split()
    return [letters[0:5], letters[5:10], letters[10:15], letters[15:20], letters[20:25]]

def seek(board, word, r, c, seen):
    if word == "":
        return True
    if 0 <= r < 5 and 0 <= c < 5 and (r, c) not in seen and board[r][c] == word[0]:
        for a, b in [(r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1)]:
            if seek(board, word[1:], a, b, seen + [(r, c)]):
                return True

def find(board, word):
    for r in range(5):
        for c in range(5):
            if seek(board, word, r, c, []):
                return True

b = make_board("N C A N E O U I O P Z Q Z O N F A D P L E D E A Z")
print(find(b, "NOON"))
print(find(b, "CANON"))
