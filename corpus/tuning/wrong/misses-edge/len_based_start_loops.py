def make_board(text):
    letters = text.split()
    return [letters[i:i + 5] for i in range(0, 25, 5)]

def path_from(board, word, r, c, seen):
    if not word:
        return True
    if not (0 <= r < 5 and 0 <= c < 5) or (r, c) in seen or board[r][c] != word[0]:
        return False
    return any(path_from(board, word[1:], r + a, c + b, seen + [(r, c)]) for a, b in [(1, 0), (0, 1), (-1, 0), (0, -1)])

def find(board, word):
    for r in range(len(board)):
        for c in range(len(board[r]) - 1):
            if path_from(board, word, r, c, []):
                return True
    return False

print(find(make_board("N C A N E O U I O P Z Q Z O N F A D P L E D E A Z"), "FADED"))
