def make_board(board_string):
    """Make a board from a string."""
    letters = board_string.split()
    return [letters[0:5], letters[5:10], letters[10:15], letters[15:20], letters[20:25]]

def ways(board, word, r, c, seen):
    if not (0 <= r <= 4 and 0 <= c <= 4) or (r, c) in seen or board[r][c] != word[0]:
        return 0
    if len(word) == 1:
        return 1
    total = 0
    for dr, dc in [(0, -1), (1, 0), (0, 1), (-1, 0)]:
        total += ways(board, word[1:], r + dr, c + dc, seen + [(r, c)])
    return total

def find(board, word):
    total = 0
    for r in range(5):
        for c in range(5):
            total += ways(board, word, r, c, [])
    print(word, "can be made", total, "ways")
    return total > 0

board = make_board("N C A N E O U I O P Z Q Z O N F A D P L E D E A Z")
for w in ["NOPE", "FADED", "QUINE"]:
    print(w, find(board, w))
