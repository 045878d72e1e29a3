def make_board(board_string):
    """Make a board from a string."""
    letters = board_string.split()
    return [letters[0:5], letters[5:10], letters[10:15], letters[15:20], letters[20:25]]

def visit(board, word, i, r, c):
    if r < 0 or r > 4 or c < 0 or c > 4 or board[r][c] != word[i]:
        return False
    board[r][c] = board[r][c].swapcase()
    if i == len(word) - 1:
        return True
    ok = any(visit(board, word, i + 1, r + a, c + b) for a, b in [(0, -1), (1, 0), (0, 1), (-1, 0)])
    board[r][c] = board[r][c].swapcase()
    return ok

def find(board, word):
    return any(visit(board, word, 0, r, c) for c in range(5) for r in range(5))

b = make_board("N C A N E O U I O P Z Q Z O N F A D P L E D E A Z")
print(find(b, "NOON"))
print(find(b, "CANON"))
