def make_board(text):
    letters = text.split()
    return [letters[i:i + 5] for i in range(0, 25, 5)]

def seek(rows, word, r, c):
    if not word:
        return True
    if r not in range(5) or c not in range(5) or rows[r][c] != word[0]:
        return False
    rows = [row.replace(word[0], "_") for row in rows]
    return any(seek(rows, word[1:], r + a, c + b) for a, b in [(0, -1), (0, 1), (1, 0), (-1, 0)])

def find(board, word):
    rows = ["".join(row) for row in board]
    return any(seek(rows, word, r, c) for r in range(5) for c in range(5))
