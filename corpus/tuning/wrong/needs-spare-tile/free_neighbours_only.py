def make_board(text):
    letters = text.split()
    return [letters[i:i + 5] for i in range(0, 25, 5)]

def step(board, word, r, c, used):
    if word == "":
        return True
    if board[r][c] != word[0]:
        return False
    used = used + [(r, c)]
    for a, b in [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]:
        if 0 <= a < 5 and 0 <= b < 5 and (a, b) not in used and step(board, word[1:], a, b, used):
            return True
    return False

def find(board, word):
    return any(step(board, word, r, c, []) for r in range(5) for c in range(5))

board = make_board("N C A N E O U I O P Z Q Z O N F A D P L E D E A Z")
for w in ["NOPE", "FADED", "QUINE"]:
    print(w, find(board, w))
