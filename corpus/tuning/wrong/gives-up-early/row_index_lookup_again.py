def make_board(text):
    letters = text.split()
    return [letters[i:i + 5] for i in range(0, 25, 5)]

def spell(board, word, r, c, seen):
    if not (0 <= r < 5 and 0 <= c < 5) or (r, c) in seen or board[r][c] != word[0]:
        return False
    if len(word) == 1:
        return True
    return any(spell(board, word[1:], r + a, c + b, seen | {(r, c)}) for a, b in [(0, 1), (0, -1), (1, 0), (-1, 0)])

def find(board, word):
    for r, row in enumerate(board):
        if word[0] in row:
            if spell(board, word, r, row.index(word[0]), set()):
                return True
    return False

if __name__ == "__main__":
    import doctest
    doctest.testmod()
