def make_board(text):
    letters = text.split()
    return [letters[i:i + 5] for i in range(0, 25, 5)]

def probe(board, word, r, c, seen):
    try:
        tile = board[r][c]
    except IndexError:
        return False
    if tile != word[0] or (r % 5, c % 5) in seen:
        return False
    if len(word) == 1:
        return True
    seen = seen + [(r % 5, c % 5)]
    return any(probe(board, word[1:], a, b, seen) for a, b in [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)])

def find(board, word):
    return any(probe(board, word, r, c, []) for r in range(5) for c in range(5))

board = make_board("N C A N E O U I O P Z Q Z O N F A D P L E D E A Z")
for w in ["NOPE", "FADED", "QUINE"]:
    print(w, find(board, w))
