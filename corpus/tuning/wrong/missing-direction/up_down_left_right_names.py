def make_board(text):
    letters = text.split()
    return [letters[i:i + 5] for i in range(0, 25, 5)]

def look(board, word, r, c, used):
    if word == "":
        return True
    if not (0 <= r < 5 and 0 <= c < 5) or (r, c) in used or board[r][c] != word[0]:
        return False
    used = used + [(r, c)]
    up = look(board, word[1:], r + 1, c, used)
    down = look(board, word[1:], r + 1, c, used)
    left = look(board, word[1:], r, c - 1, used)
    right = look(board, word[1:], r, c + 1, used)
    return up or down or left or right

def find(board, word):
    return any(look(board, word, r, c, []) for r in range(5) for c in range(5))

board = make_board("N C A N E O U I O P Z Q Z O N F A D P L E D E A Z")
for w in ["NOPE", "FADED", "QUINE"]:
    print(w, find(board, w))
