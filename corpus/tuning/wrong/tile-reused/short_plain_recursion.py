def make_board(text):
    letters = text.split()
    return [letters[i:i + 5] for i in range(0, 25, 5)]

def match(board, word, r, c):
    if word == "":
        return True
    if r < 0 or r > 4 or c < 0 or c > 4 or board[r][c] != word[0]:
        return False
    w = word[1:]
    return match(board, w, r + 1, c) or match(board, w, r - 1, c) or match(board, w, r, c + 1) or match(board, w, r, c - 1)

def find(board, word):
    for r in range(5):
        for c in range(5):
            if match(board, word, r, c):
                return True
    return False

board = make_board("N C A N E O U I O P Z Q Z O N F A D P L E D E A Z")
for w in ["NOPE", "FADED", "QUINE"]:
    print(w, find(board, w))
