def make_board(text):
    letters = text.split()
    return [letters[i:i + 5] for i in range(0, 25, 5)]

def find(board, word):
    used = {letter: False for row in board for letter in row}

    def go(r, c, n):
        if n == len(word):
            return True
        if min(r, c) < 0 or max(r, c) > 4 or board[r][c] != word[n] or used[board[r][c]]:
            return False
        used[board[r][c]] = True
        ok = go(r, c - 1, n + 1) or go(r - 1, c, n + 1) or go(r, c + 1, n + 1) or go(r + 1, c, n + 1)
        used[board[r][c]] = False
        return ok

    return any(go(r, c, 0) for r in range(5) for c in range(5))

board = make_board("N C A N E O U I O P Z Q Z O N F A D P L E D E A Z")
for w in ["NOPE", "FADED", "QUINE"]:
    print(w, find(board, w))
