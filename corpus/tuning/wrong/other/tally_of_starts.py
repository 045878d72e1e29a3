def make_board(text):
    letters = text.split()
    return [letters[i:i + 5] for i in range(0, 25, 5)]

def good(board, word, r, c, seen):
    if len(word) == 0:
        return True
    if r in (-1, 5) or c in (-1, 5) or (r, c) in seen or board[r][c] != word[0]:
        return False
    return any(good(board, word[1:], r + a, c + b, seen | {(r, c)}) for a, b in [(1, 0), (0, 1), (0, -1), (-1, 0)])

def find(board, word):
    count = 0
    for r in range(5):
        for c in range(5):
            if good(board, word, r, c, set()):
                count += 1
    return count == True

if __name__ == "__main__":
    import doctest
    doctest.testmod()
