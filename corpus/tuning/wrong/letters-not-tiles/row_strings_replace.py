def hunt(rows, r, c, word):
    if not word:
        return True
    if not (0 <= r < 5 and 0 <= c < 5) or rows[r][c] != word[0]:
        return False
    rows = rows[:r] + [rows[r].replace(word[0], "_")] + rows[r + 1:]
    return (hunt(rows, r, c - 1, word[1:]) or hunt(rows, r - 1, c, word[1:])
            or hunt(rows, r, c + 1, word[1:]) or hunt(rows, r + 1, c, word[1:]))

def find(board, word):
    rows = ["".join(row) for row in board]
    return any(hunt(rows, r, c, word) for r in range(5) for c in range(5))
