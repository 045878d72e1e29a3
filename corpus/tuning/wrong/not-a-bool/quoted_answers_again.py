def make_board(text):
    letters = text.split()
    return [letters[i:i + 5] for i in range(0, 25, 5)]

def can(board, word, y, x, seen):
    if not word:
        return True
    if y not in range(5) or x not in range(5) or (y, x) in seen or board[y][x] != word[0]:
        return False
    return any(can(board, word[1:], y + a, x + b, seen | {(y, x)}) for a, b in [(-1, 0), (0, 1), (1, 0), (0, -1)])

def find(board, word):
    for x in range(5):
        for y in range(5):
            if can(board, word, y, x, set()):
                return "True"
    return "False"

b = make_board("N C A N E O U I O P Z Q Z O N F A D P L E D E A Z")
print(find(b, "NOON"))
print(find(b, "CANON"))
