def make_board(board_string):
    """Make a board from a string."""
    letters = board_string.split()
    return [letters[0:5], letters[5:10], letters[10:15], letters[15:20], letters[20:25]]

def starts(board, letter):
    return [(x, y) for y in range(5) for x in range(5) if board[y][x] == letter]

def run(board, word, row, col, seen):
    if not word:
        return True
    if min(row, col) < 0 or max(row, col) > 4 or (row, col) in seen or board[row][col] != word[0]:
        return False
    return any(run(board, word[1:], row + a, col + b, seen + [(row, col)]) for a, b in [(-1, 0), (1, 0), (0, -1), (0, 1)])

def find(board, word):
    return any(run(board, word, a, b, []) for a, b in starts(board, word[0]))

board = make_board("N C A N E O U I O P Z Q Z O N F A D P L E D E A Z")
for w in ["NOPE", "FADED", "QUINE"]:
    print(w, find(board, w))
