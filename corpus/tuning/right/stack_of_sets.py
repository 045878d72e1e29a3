def make_board(text):
    letters = text.split()
    return [letters[i:i + 5] for i in range(0, 25, 5)]

def find(board, word):
    stack = [(r, c, set()) for r in range(5) for c in range(5)]
    while stack:
        r, c, used = stack.pop()
        if (r, c) in used or board[r][c] != word[len(used)]:
            continue
        used = used | {(r, c)}
        if len(used) == len(word):
            return True
        for a, b in ((r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)):
            if 0 <= a < 5 and 0 <= b < 5:
                stack.append((a, b, used))
    return False

board = make_board("N C A N E O U I O P Z Q Z O N F A D P L E D E A Z")
for w in ["NOPE", "FADED", "QUINE"]:
    print(w, find(board, w))
