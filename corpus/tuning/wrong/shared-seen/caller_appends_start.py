def make_board(board_string):
    """Make a board from a string."""
    letters = board_string.split()
    return [letters[0:5], letters[5:10], letters[10:15], letters[15:20], letters[20:25]]

def extend(board, rest, r, c, used):
    if rest == "":
        return True
    for a, b in [(r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)]:
        if 0 <= a < 5 and 0 <= b < 5 and (a, b) not in used and board[a][b] == rest[0]:
            used.append((a, b))
            if extend(board, rest[1:], a, b, used):
                return True
            used.pop()
    return False

def find(board, word):
    used = []
    for r in range(5):
        for c in range(5):
            if board[r][c] == word[0]:
                used.append((r, c))
                if extend(board, word[1:], r, c, used):
                    return True
    return False

print(find(make_board("N C A N E O U I O P Z Q Z O N F A D P L E D E A Z"), "FADED"))
