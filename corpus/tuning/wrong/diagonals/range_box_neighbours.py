def make_board(board_string):
    """Make a board from a string."""
    letters = board_string.split()
    return [letters[0:5], letters[5:10], letters[10:15], letters[15:20], letters[20:25]]

def search(board, word, r, c, path):
    if board[r][c] != word[0] or (r, c) in path:
        return False
    if len(word) == 1:
        return True
    for a in range(max(0, r - 1), min(5, r + 2)):
        for b in range(max(0, c - 1), min(5, c + 2)):
            if search(board, word[1:], a, b, path + [(r, c)]):
                return True
    return False

def find(board, word):
    return any(search(board, word, r, c, []) for r in range(5) for c in range(5))

print(find(make_board("N C A N E O U I O P Z Q Z O N F A D P L E D E A Z"), "FADED"))
