def make_board(text):
    letters = text.split()
    return [letters[i:i + 5] for i in range(0, 25, 5)]

def search(board, word, r, c, path):
    print("looking at", r, c, "for", word, "path is", path)
    for line in board:
        print(" ".join(line))
    if r < 0 or r > 4 or c < 0 or c > 4:
        print("off the board")
        return False
    if (r, c) in path or board[r][c] != word[0]:
        print("no good")
        return False
    if len(word) == 1:
        return True
    for nr, nc in [(r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)]:
        if search(board, word[1:], nr, nc, path + [(r, c)]):
            return True
    return False

def find(board, word):
    for r in range(5):
        for c in range(5):
            if search(board, word, r, c, []):
                return True
    return False

b = make_board("N C A N E O U I O P Z Q Z O N F A D P L E D E A Z")
print(find(b, "NOON"))
print(find(b, "CANON"))
