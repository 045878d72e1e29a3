def make_board(board_string):
    """Make a board from a string."""
    letters = board_string.split()
    return [letters[0:5], letters[5:10], letters[10:15], letters[15:20], letters[20:25]]

def find(board, word):
    current = {(r, c) for r in range(5) for c in range(5) if board[r][c] == word[0]}
    for letter in word[1:]:
        following = set()
        for r, c in current:
            for a, b in [(r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1)]:
                if 0 <= a < 5 and 0 <= b < 5 and board[a][b] == letter:
                    following.add((a, b))
        print(letter, following)
        current = following
    return len(current) != 0

b = make_board("N C A N E O U I O P Z Q Z O N F A D P L E D E A Z")
print(find(b, "NOON"))
print(find(b, "CANON"))
