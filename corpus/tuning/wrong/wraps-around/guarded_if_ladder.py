def make_board(text):
    letters = text.split()
    return [letters[i:i + 5] for i in range(0, 25, 5)]

def nxt(board, word, y, x):
    if board[y][x] != word[0]:
        return False
    if len(word) == 1:
        return True
    b = [list(row) for row in board]
    b[y][x] = None
    if y >= 0 and nxt(b, word[1:], y - 1, x):
        return True
    if y < 4 and nxt(b, word[1:], y + 1, x):
        return True
    if x > 0 and nxt(b, word[1:], y, x - 1):
        return True
    if x < 4 and nxt(b, word[1:], y, x + 1):
        return True
    return False

def find(board, word):
    return any(nxt(board, word, y, x) for y in range(5) for x in range(5))

if __name__ == "__main__":
    import doctest
    doctest.testmod()
